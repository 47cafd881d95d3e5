"""Any kind of price list, as rows of text."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.formulas import unguarded
from gm_tool.storage.reading import read_bytes

# Given every encoding to choose from, detection garbles short Western files.
DETECTED_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1251",
    "cp932",
)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLANKS = " \t\r\n\u3000\u200b\ufeff"
_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)(.+?)(?<=\S)\1(?!\w)")


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Table:
    title: str = ""  # a heading or a sheet's name, which stands in for a category
    rows: list[Row] = field(default_factory=list)
    prose: str = ""  # what is said of prices above it

    def append(self, number: int, cells: list[str]) -> None:
        if number > limits.LIST_ROWS:
            raise Refusal(f"The list has more than {limits.LIST_ROWS:,} rows.")
        cells = [cell.replace("\xa0", " ").replace("\r\n", "\n").strip(_BLANKS) for cell in cells]
        if any(cells):
            self.rows.append(Row(number, cells))


@dataclass(frozen=True)
class Source:
    tables: list[Table]
    encoding: str = ""  # none for a workbook or pasted text


def from_file(path: Path, encoding: str = "") -> Source:
    data = read_bytes(path, limits.LIST_BYTES)
    if data.startswith(_WORKBOOK_STARTS):
        from gm_tool.exchange.workbooks import sheets

        return _of_sheets(sheets(data, path.name))
    import chardet

    encoding = (
        encoding
        or chardet.detect(data, include_encodings=DETECTED_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
        or ""
    )
    try:
        return Source(from_text(data.decode(encoding)).tables, encoding)
    except (LookupError, UnicodeError) as error:
        what = f"{encoding} text. Choose another encoding" if encoding else "text or as a spreadsheet"
        raise Refusal(f"{path.name} cannot be read as {what}.") from error


def from_text(text: str) -> Source:
    if len(text) > limits.LIST_BYTES or text.count("\n") > limits.LIST_ROWS:
        raise Refusal(f"The list has more than {limits.LIST_ROWS:,} rows, or is far too long.")
    # A list copied from a chat comes between fences.
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text.removeprefix("\ufeff"))
    lines = re.split(r"\r\n|\r|\n", text)
    barred = [line for line in lines if "|" in line]
    if (
        any(map(_RULE.fullmatch, barred))
        or sum(line.count("|") > 2 and line.startswith("|") for line in barred) > 1
    ):
        return Source(_markdown(lines))
    return Source([_delimited(text)])


def _of_sheets(sheets: dict[str, list[list[str]]]) -> Source:
    tables = []
    for name, rows in sheets.items():
        table = Table(name)
        for number, cells in enumerate(rows, start=1):
            table.append(number, cells)
        tables += [table] if table.rows else []
    return Source([Table("", tables[0].rows)] if len(tables) == 1 else tables)


def _markdown(lines: list[str]) -> list[Table]:
    tables: list[Table] = []
    title, prose, inside = "", "", False
    for number, line in enumerate(lines, start=1):
        if heading := re.match(r"\s*(#+)\s+(.*?)[\s#]*$", line):
            # A first-level heading names the document rather than a kind of goods.
            title, inside = _unmarked(heading[2]) if len(heading[1]) > 1 else "", False
        elif "|" not in line:
            inside = inside and not line.strip()
            prose = line if re.search("price|cost", line, re.IGNORECASE) else prose
        elif _RULE.fullmatch(line):
            if inside and len(tables[-1].rows) > 1:
                # The line above heads a new table.
                head = tables[-1].rows[-1].number == number - 1
                tables.append(Table(title, [tables[-1].rows.pop()] if head else [], prose))
        else:
            if not inside:
                tables.append(Table(title, [], prose))
                inside = True
            inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
            tables[-1].append(number, [_unmarked(cell) for cell in re.split(r"(?<!\\)\|", inner)])
    return [table for table in tables if table.rows]


def _unmarked(cell: str) -> str:
    cell = re.sub(r"\[([^\]]+)\]\([^)]*\)", r"\1", cell[: limits.NOTE_LENGTH + 1])
    return re.sub(r"\\([^\w\s]|_)", r"\1", _EMPHASIS.sub(r"\2", cell))


def _delimited(text: str) -> Table:
    def regularity(delimiter: str) -> int:
        sample = csv.reader(
            io.StringIO(text[:50_000], newline=""), delimiter=delimiter, skipinitialspace=True
        )
        widths = Counter(len(cells) for cells in sample if len(cells) > 1)
        return max(widths.values(), default=0)

    # On a draw the comma loses: it also turns up in names and prices.
    delimiter = max("\t;,|", key=regularity)
    table = Table()
    # Spaces after a closing quote are harmless, unlike the unclosed quote that `strict` is there to catch.
    text = re.sub(f'" +(?=[{delimiter}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            table.append(number, list(map(unguarded, cells)))
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} has a quotation mark out of place, or an overlong cell ({error})."
        ) from error
    return table
