"""A data directory that the release of format 1 wrote, and what it answered then. They live
beside the checkout, if at all."""

import json
import tarfile
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "released" / "format-1"
if not FOLDER.is_dir():
    pytest.skip("the released data directory is absent", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def unpacked(into):
    with tarfile.open(FOLDER / "data.tar.gz") as archive:
        archive.extractall(into, filter="data")
    return into / "data"
