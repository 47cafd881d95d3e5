"""The cells of an xlsx, xls or ods file."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.tables import Source, Table, refuse_if_long

_MOST_CELLS = 20_000_000
_CELL = re.compile(rb'<(?:\w+:)?c [^>/]*?r="([A-Z]+)(\d+)"[^>/]*>')


def from_workbook(data: bytes, name: str) -> Source:
    try:
        if data.startswith(b"PK"):
            _refuse_if_vast(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            hidden = [each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible]
            sheets = [each for each in book.sheet_names if each not in hidden]
            tables = [_table(book.get_sheet_by_name(each, load_merged_cells=False)) for each in sheets]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError) as error:
        raise Refusal(f"{name} cannot be read as a spreadsheet: {error}.") from error
    if len(filled := [table for table in tables if table.rows]) == 1:
        filled[0].titles = []
    return Source(filled, ", ".join(f"the hidden sheet “{each}”" for each in hidden))


def _refuse_if_vast(data: bytes, name: str) -> None:
    """A small file can unpack to gigabytes, or hold one cell so far out that the sheet fills the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > 5 * limits.LIST_BYTES:
            raise Refusal(f"{name} unpacks to more than {5 * limits.LIST_BYTES // 1_000_000} MB.")
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and (cells := _CELL.findall(archive.read(member))):
                rows = max(int(row) for _, row in cells)
                refuse_if_long(rows)
                if rows * 26 ** max(len(column) for column, _ in cells) > _MOST_CELLS:
                    raise Refusal(f"{name} has far too many columns.")


def _table(sheet: CalamineSheet) -> Table:
    table = Table([sheet.name])
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), start=1):
        table.append(number, list(map(_text, row)))
    return table


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).replace("\r\n", "\n")
    text = f"{value:.6f}".rstrip("0").removesuffix(".")
    # A fourth decimal keeps 1.125 from looking like a thousand and more.
    return text + "0" if re.search(r"\.\d{3}$", text) else text
