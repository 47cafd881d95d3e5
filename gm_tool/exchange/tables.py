"""Any kind of price list, as tables of text."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.exporting import CHART_HEADINGS
from gm_tool.exchange.formulas import unguarded
from gm_tool.storage.reading import read_bytes

# Given every encoding to choose from, detection garbles short Western files.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 cp932"
_NOT_READ = {
    r'\s*\{\s*"format"\s*:\s*"gm': "a campaign file",
    r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*[\["]': "JSON",
    r"%PDF": "a PDF",
    r"\{\\rtf": "an RTF document",
    r"(?s)<\?xml(?!.*<html)": "XML",
}
_MARKED_UP = re.compile(r"(?im)<table\b|<html\b|^[ >]*\|[^|\n]*\|.*\|[ \t]*$|^[ :-]*\|[ :|]*-[ :|-]*$")
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"[^"]*"(?=[,;\t\n]|$)')
_THOUSANDS = re.compile(r"(?<=\d)(?:,\d{3})+(?= ?[^\W\d])")
_MOST_CELLS = 3_000_000
_BLANKS = " \t\r\n\xa0\u3000\u200b\ufeff"


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def __str__(self) -> str:
        return ", ".join(filter(None, self.cells))[:80]


@dataclass
class Table:
    titles: list[str] = field(default_factory=list)  # the headings over it, or its sheet's name
    rows: list[Row] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)  # the text between it and the table before
    in_document: bool = False  # there a title row names the goods; in a sheet it names the whole list

    def append(self, number: int, cells: list[str]) -> None:
        cells = [cell.strip(_BLANKS) for cell in cells]
        if any(cells):
            self.rows.append(Row(number, cells))
            refuse_if_long(len(self.rows))


class Source(NamedTuple):
    tables: list[Table]
    left_out: str = ""  # what else the file holds
    encoding: str = ""  # none for a workbook or pasted text


def refuse_if_long(rows: int) -> None:
    if rows > limits.LIST_ROWS:
        raise Refusal(f"The list has more than {limits.LIST_ROWS:,} rows.")


def from_file(path: Path, encoding: str = "") -> Source:
    data = read_bytes(path, limits.LIST_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from gm_tool.exchange.workbooks import from_workbook

        return from_workbook(data, path.name)
    import chardet

    whole, known = len(data) + 1, _ENCODINGS.split()
    encoding = encoding or chardet.detect(data, include_encodings=known, max_bytes=whole)["encoding"] or ""
    try:
        return from_text(data.decode(encoding), path.name)._replace(encoding=encoding)
    except (LookupError, UnicodeError) as error:
        what = f"{encoding} text. Choose another encoding" if encoding else "text or as a spreadsheet"
        raise Refusal(f"{path.name} cannot be read as {what}.") from error


def from_text(text: str, name: str = "The pasted text") -> Source:
    if len(text) > limits.LIST_BYTES:
        raise Refusal(f"{name} is longer than {limits.LIST_BYTES // 1_000_000} MB.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    # The notes in an exported chart may hold anything, a table or a fence included.
    if text.startswith(",".join(CHART_HEADINGS[:6])):
        return Source([_delimited(text, ",")])
    if sum(map(text.count, "\n\t,;|<")) > _MOST_CELLS:
        raise Refusal(f"{name} has far too many cells.")
    # A list copied from a chat comes between fences.
    text = re.sub(r"(?m)^```[^`\n]*$", "", text)
    for start, kind in _NOT_READ.items():
        if re.match(start, text[:2000]):
            raise Refusal(f"{name} is {kind}, which is not read. Use CSV, Markdown, HTML or a workbook.")
    if _MARKED_UP.search(_QUOTED_CELL.sub("", text)) or (name.endswith(".md") and "|" in text):
        from gm_tool.exchange.documents import from_document

        return from_document(text)
    if not (mark := _separator(text)):
        kinds = "bullets, prose or text aligned with spaces"
        raise Refusal(f"{name} is {kinds}, which is not read. Put a tab between each name and its price.")
    return Source([_delimited(_requoted(text, mark), mark)])


def _separator(text: str) -> str:
    """Blank, if it would leave more lines with a number uncut than it cuts."""
    lines = list(filter(str.strip, re.sub(r'"[^"]*"', "", text).split("\n")))
    if lines and "," not in _THOUSANDS.sub("", lines[0]):  # then those of “1,500 gp” part no cells
        lines = [_THOUSANDS.sub("", line) for line in lines]
    early = lines[:200]
    cut = {mark: sum(mark in line for line in early) for mark in "\t;,|"}
    # One that is in few lines only is part of a name. The library is slow to load, so it settles only doubt.
    if (found := [each for each in "\t;," if cut[each] * 2 >= len(early) > 0])[1:]:
        from clevercsv import Detector

        dialect = Detector().detect(text.lstrip()[:6000], delimiters=found)
        found = [dialect.delimiter] if dialect and dialect.delimiter else found
    mark = found[0] if found else max(cut, key=cut.__getitem__)
    uncut = [line for line in lines if mark not in line]
    return mark * (sum(any(map(str.isdigit, line)) for line in uncut) <= len(lines) - len(uncut))


def _requoted(text: str, mark: str) -> str:
    """Spaces or words after a closing quote are harmless, unlike the unclosed quote that `strict` catches."""
    text, bare = re.sub(f'(?<!")" +(?=[{mark}\n]|$)', '"', text), f'[^"{mark}\n]'
    nicknamed = rf'(?<![^{mark}\n]) *"({bare}+)"({bare}+)(?![^{mark}\n])'  # "Big Blue" wetsuit
    return re.sub(nicknamed, r'"""\1""\2"', text) if '"' in text else text


def _delimited(text: str, mark: str) -> Table:
    table, number = Table(), 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, start=1):
            table.append(number, list(map(unguarded, cells)))
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} has a quotation mark out of place, or an overlong cell.") from error
    return table
