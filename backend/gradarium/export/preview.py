"""What a person sees before predicting a file: how it is read, and its first answers."""

from gradarium.data.messages import DataError, shortened
from gradarium.data.new_rows.files import find_columns
from gradarium.export.portable import PortableModel
from gradarium.spec.own_data import FilePreview, PreviewRow
from gradarium.spec.run import Problem
from gradarium.spec.table import ReadOptions

_PREVIEW_ROWS = 12


def preview_of(model: PortableModel, content: bytes, options: ReadOptions) -> FilePreview:
    """A file that is refused for its columns or values is still shown, to be corrected."""
    grid = model.open_file(content, options)
    needed = model.card.preparation.encoding.needed()
    preview = FilePreview(
        rows=len(grid.row_numbers),
        columns=list(grid.columns),
        used=list(find_columns(needed, grid.columns).values()),
        options=grid.options,
        sheets=grid.sheets,
        notes=grid.notes,
        shown=[],
        rows_with_notes=0,
        problem=None,
    )
    places = list(range(min(_PREVIEW_ROWS, preview.rows)))
    found = None
    try:
        rows = model.read(grid)
        found, preview.options = model.predict(rows), rows.options
        noted = [place for place, notes in enumerate(found.notes) if notes]
        preview.rows_with_notes = len(noted)
        places = sorted({*places, *noted[:_PREVIEW_ROWS]})
    except DataError as error:
        preview.problem = Problem(
            field=error.field, code=error.code, message=error.message, facts=dict(error.facts)
        )
    cells = [lines.split("\n", places[-1] + 1) for lines in grid.columns.values()]
    preview.shown = [
        PreviewRow(
            row=grid.row_numbers[place],
            cells=[shortened(column[place].strip()) for column in cells],
            prediction=found.predictions[place] if found else None,
            notes=found.notes[place] if found else [],
        )
        for place in places
    ]
    return preview
