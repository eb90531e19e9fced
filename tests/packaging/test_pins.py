"""pins.txt must keep up with pyproject.toml, and work behind any mirror."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PINS_TEXT = (ROOT / "pins.txt").read_text(encoding="utf-8")
PINS = [Requirement(line) for line in PINS_TEXT.splitlines() if not line.startswith("#")]


def test_pins_are_exact_and_name_no_host():
    assert "://" not in PINS_TEXT
    assert {specifier.operator for pin in PINS for specifier in pin.specifier} == {"=="}
    assert Requirement("torch==2.13.0") in PINS


def test_no_scikit_learn_is_allowed_that_ignores_l1_ratio():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (allowed,) = (Requirement(line) for line in project["dependencies"] if "scikit-learn" in line)
    assert "1.7.2" not in allowed.specifier


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    for requirement in (Requirement(line) for group in groups for line in group):
        name = canonicalize_name(requirement.name)
        versions = [exact.version for pin in PINS if pin.name == name for exact in pin.specifier]
        assert versions, f"{name} is not in pins.txt"
        assert all(version in requirement.specifier for version in versions), name
