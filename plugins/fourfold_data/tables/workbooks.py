"""Reading a sheet of a spreadsheet's workbook."""

import zipfile
from pathlib import Path

from fourfold import InputError, remark, suggest
from fourfold_data.spelling import loose
from fourfold_data.tables.delimited import Record
from fourfold_data.tables.table import check_size, spell

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
LARGEST_UNPACKED = 2**30  # bytes


def workbook_records(path: Path, name: str | None) -> list[Record]:
    """The rows of the sheet with this name, or else of the first visible sheet that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        check_unpacked_size(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if name and len(book.sheet_names) > 1:
            names = [other for other in book.sheet_names if loose(other) == loose(name)]
            if not names:
                raise InputError(
                    f"{path} has no sheet '{name}'", suggest(name, book.sheet_names), key="sheet"
                )
        sheets = [
            sheet for one in names if (sheet := book.get_sheet_by_name(one, load_merged_cells=False)).end
        ]
    except (CalamineError, OSError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read this workbook: {error}", "Save the sheet as CSV.", file=path) from None
    if not sheets:
        return []
    sheet = next((sheet for sheet in sheets if sheet.width > 1), sheets[0])
    if len(sheets) > 1:
        remark(f"{path}: the sheet '{sheet.name}' is read. To read another, set task.sheet.")
    check_size(sheet.total_height + 1, sheet.width, path)
    rows = ([spell(cell) for cell in row] for row in sheet.to_python())
    top = sheet.start[0] if sheet.start else 0
    return [Record(place + 1, place, tuple(row)) for place, row in enumerate(rows, top) if any(row)]


def check_unpacked_size(path: Path) -> None:
    """Refuse a zip file that would unpack to more than the limit."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
                cause = f"this is larger than the limit of {LARGEST_UNPACKED:,} bytes"
                raise InputError(cause, "Is it the right file?", file=path)
