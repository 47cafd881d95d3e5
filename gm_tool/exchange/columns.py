"""Finding a table's header and what its columns mean."""

import re
from dataclasses import dataclass, field

from gm_tool.errors import Refusal
from gm_tool.exchange.tables import Row, Table
from gm_tool.search import fold

_USUAL_NAMES = {
    "name": "name, item, item name, items, goods, good, thing, product, article, equipment, gear, object, "
    "service, purchase, weapon, armor, armour",
    "level": "level, lvl, lv, cost level, resources, resource, resources level, resource level, wealth, "
    "wealth level, item level, tier, dots, rank",
    "price": "price, cost, value, base price, unit price, base cost, unit cost, "
    "gp, gold, sp, silver, cp, copper, coins",
    "difficulty": "difficulty, diff, difficulty rating, dc",
    "category": "category, type, kind, group, section, class",
    "notes": "notes, note, description, comment, comments, remarks, details",
    "lasts": "lasts",
    "hidden": "hidden",
}
ROLES = tuple(_USUAL_NAMES)
_RANKED = {role: names.split(", ") for role, names in _USUAL_NAMES.items()}
_GRID_HEADING = re.compile(r"diff(?:iculty)?\.?[\s:_]*([+-]?\d{1,2})(?:[.,]0)?")
_NUMBERISH = re.compile(r"[+$€£¥]?\s*\d[\d.,/ ]*(?:[^\W\d]{1,9}\b.*|[$€£¥])?")
_TITLE_ROWS = 30


@dataclass
class Layout:
    table: Table
    header: Row | None
    columns: dict[str, int] = field(default_factory=dict)
    difficulties: dict[int, int] = field(default_factory=dict)  # of a grid: column → difficulty

    @property
    def body(self) -> list[Row]:
        return self.table.rows[len(self.head) :]

    @property
    def head(self) -> list[Row]:
        """The header, with any rows above it."""
        return self.table.rows[: self.table.rows.index(self.header) + 1] if self.header else []

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.table.rows)

    def __str__(self) -> str:
        roles = [f"{role} from “{self.heading(column)}”" for role, column in self.columns.items()]
        found = ", ".join(roles + ["items from the grid"] * bool(self.difficulties)) or "none found"
        return found + (f"; other columns: {', '.join(self.others)}" if self.others else "")

    @property
    def others(self) -> list[str]:
        """The headings of the columns that have no role."""
        used = {*self.columns.values(), *self.difficulties}
        return [
            text
            for column, text in enumerate(self.header.cells if self.header else ())
            if text and column not in used
        ]

    def heading(self, column: int) -> str:
        return (self.header and cell(self.header, column)) or f"column {column + 1}"

    def values(self, role: str) -> list[str]:
        column = self.columns.get(role)
        if column is None:
            return []
        return [text for row in self.body if (text := cell(row, column)) and text != self.heading(column)]


def cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def layout_of(table: Table, chosen: dict[str, str]) -> Layout:
    """`chosen` gives a role to a column by its heading or its number; "none" leaves the role out."""
    headings = {_plain(name) for name in chosen.values()} - {"none"}
    layout = None
    for row in table.rows[:_TITLE_ROWS]:
        if layout := _as_header(table, row, headings):
            break
    layout = layout or _without_header(table)
    for role, name in chosen.items():
        layout.columns.pop(role, None)
        if name.casefold() != "none":
            column = _column_called(layout, name)
            layout.columns = {other: at for other, at in layout.columns.items() if at != column} | {
                role: column
            }
    return layout


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(heading)))


def _as_header(table: Table, row: Row, chosen: set[str]) -> Layout | None:
    grid = {
        column: int(match[1])
        for column, text in enumerate(row.cells)
        if (match := _GRID_HEADING.fullmatch(text.casefold()))
    }
    if grid and min(grid) > 0:
        return Layout(table, row, {"level": min(grid) - 1}, grid)

    # "Price (gp)" and "Cost in gold" are prices.
    names = [
        _plain(re.sub(r"(?<=\w)\s*([(\[].*|[ _](in )?([cseg]p|gold|silver|copper))$", "", fold(text)))
        for text in row.cells
    ]
    columns = {}
    for role, usual in _RANKED.items():
        if found := [name for name in usual if name in names]:
            columns[role] = names.index(found[0])
    named = any(_plain(text) in chosen for text in row.cells if text)
    priced = "level" in columns or "price" in columns
    if sum(map(bool, row.cells)) < 2 or not (priced or named or len(columns) > 1):
        return None
    counts = {role: sum(name in usual for name in names) for role, usual in _RANKED.items()}
    twice = any(names.count(names[columns[role]]) > 1 for role in ("level", "price") if role in columns)
    if not chosen and (twice or (counts["name"] > 1 and max(counts["level"], counts["price"]) > 1)):
        raise Refusal(f"Row {row.number} heads two lists side by side. Stack them, or choose the columns.")
    if "name" in columns and all(map(str.isdigit, Layout(table, row, columns).values("name") or ["x"])):
        del columns["name"]  # it is the item's number
    if "name" not in columns:
        if any(_NUMBERISH.fullmatch(text) for text in row.cells) and not named:
            return None  # an item that happens to be called "Gold"
        layout = Layout(table, row, columns)
        wordy = [column for column in _kinds(layout)[0] if column not in columns.values()]
        if wordy or "notes" in columns:
            columns["name"] = wordy[0] if wordy else columns.pop("notes")
    return Layout(table, row, columns)


def _without_header(table: Table) -> Layout:
    """Only a name and one number can be told apart without headings."""
    layout = Layout(table, None)
    wordy, numeric = _kinds(layout)
    if wordy and len(numeric) == 1:
        layout.columns = {"name": wordy[0], "price": numeric[0]}
    return layout


def _kinds(layout: Layout) -> tuple[list[int], list[int]]:
    """The columns that mostly hold words, and those that mostly hold numbers."""
    wordy: list[int] = []
    numeric: list[int] = []
    sample = layout.body[:200]
    for column in range(max((len(row.cells) for row in sample), default=0)):
        if texts := [text for row in sample if (text := cell(row, column))]:
            numbers = sum(bool(_NUMBERISH.fullmatch(text)) for text in texts)
            (numeric if numbers * 2 >= len(texts) else wordy).append(column)
    return wordy, numeric


def _column_called(layout: Layout, name: str) -> int:
    for column in range(layout.width):
        if _plain(name) in (_plain(layout.heading(column)), str(column + 1)):
            return column
    raise Refusal(f"The list has no column “{name}”.")
