"""A zip that predicts with no server. It carries the very modules that the server predicts with,
so that raw rows are read and prepared in exactly the same way."""

import io
import zipfile
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_MODULES = {
    "": "__init__",
    "spec": "*",
    "spec/messages": "*",
    "data": "__init__ arrays messages prepare spreadsheet table_cells",
    "data/tables": "*",
    "engine": "__init__ activations averaging losses parameters products",
    "measure": "__init__ predictors",
    "classical": "__init__ models",
    "export": "__init__ card portable",
}
_MESSAGES = "spec/messages/en.json"
_LIBRARIES = "chardet clevercsv numpy pandas pydantic python-calamine safetensors torch"
_PREDICT = '''\
"""Predicts with this model, with no server. It needs Python 3.11 or newer.

    pip install -r requirements.txt
    python predict.py rows.csv [predictions.csv]

The rows are CSV or xlsx, with the columns that the model was trained on. model.json holds their
preparation, the labels and the threshold. With no second file, the predictions are printed.
"""

import sys
from pathlib import Path

from gradarium.data.messages import DataError
from gradarium.export.portable import PortableModel, predictions_csv

HERE = Path(__file__).parent
model = PortableModel.load(
    (HERE / "model.json").read_bytes(), (HERE / "weights.safetensors").read_bytes()
)

if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        table = predictions_csv(model.predict_file(Path(sys.argv[1]).read_bytes()))
    except (DataError, OSError) as error:
        sys.exit(str(error))
    if len(sys.argv) == 3:
        Path(sys.argv[2]).write_bytes(table)
    else:
        sys.stdout.buffer.write(table)
'''


def bundle_of(card: bytes, weights: bytes) -> bytes:
    requirements = (f"{name}>={version(name).partition('+')[0]}\n" for name in _LIBRARIES.split())
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("predict.py", _PREDICT)
        archive.writestr("model.json", card)
        archive.writestr("weights.safetensors", weights)
        archive.writestr("requirements.txt", "".join(requirements))
        archive.write(_PACKAGE / _MESSAGES, f"gradarium/{_MESSAGES}")
        for folder, names in _MODULES.items():
            for name in names.split():
                for path in sorted((_PACKAGE / folder).glob(f"{name}.py")):
                    archive.writestr(
                        path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()
                    )
    return file.getvalue()
