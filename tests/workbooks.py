"""Workbooks of our own making."""

import io

import xlsxwriter


def workbook(corner=(0, 0), **sheets):
    """An xlsx file of the given sheets, each a list of rows."""
    content = io.BytesIO()
    settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(content, settings | {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return content.getvalue()
