"""Finding the lists in a table: their headers, and where one stands below or beside another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count, islice, pairwise
from typing import NamedTuple

from gm_tool.exchange.headings import GRID, as_category, hint, plain, unit_in
from gm_tool.exchange.prices import NUMERIC, amounts_in, kind_of
from gm_tool.exchange.tables import Row, Table

NO_ROW = Row(0, [])
_MOST_COLUMNS, _SAMPLE = 100, 60


class Key(NamedTuple):
    """Where a list is. Unlike its number, that stays the same when another is parted or joined."""

    block: int = 0  # of rows, which lists side by side share
    start: int = 0
    end: int | None = None


class Shape(NamedTuple):
    """How a block of rows is cut into lists."""

    header: int = 0  # the number of its row, if there is one
    starts: tuple[int, ...] = ()  # the columns at which further lists begin


@dataclass
class Layout:
    header: Row
    above: list[Row]
    body: list[Row]
    prose: list[str]
    follows: bool = False  # its header stands below other rows of the table, and so may be an odd item
    key: Key = field(default_factory=Key)
    width: int = 0  # of the block
    shape: Shape = field(default_factory=Shape)
    titles: list[str] = field(default_factory=list)  # the headings over it, the nearest last
    category: str | None = None  # of all its goods, if the GM has chosen one
    columns: dict[str, int] = field(default_factory=dict)  # by role
    maybe: list[int] = field(default_factory=list)  # columns of which any, or none, may be the price
    ticked: bool | None = None  # by the GM
    chosen: bool = False  # the GM has given it a role
    numbered: bool = False  # as by the faces of a die
    left_out: str = ""  # why

    @cached_property
    def span(self) -> range:
        return range(min(_MOST_COLUMNS, max(len(row.cells) for row in [self.header, *self.body[:_SAMPLE]])))

    @cached_property
    def kinds(self) -> list[str]:
        """What most cells of each column hold."""
        found = ([kind_of(text) for text in self.values(at)] for at in self.span)
        return [max(kinds, key=kinds.count, default="") for kinds in found]

    @cached_property
    def grid(self) -> dict[int, int]:
        """The difficulty of each column that is headed by one."""
        return {at: int(it[1]) for at, text in enumerate(self.header.cells) if (it := GRID.fullmatch(text))}

    @property
    def title(self) -> str:
        return self.titles[-1] if self.titles else ""

    @property
    def rows(self) -> list[Row]:
        return [row for row in (*self.above, self.header, *self.body) if row.cells]

    @property
    def is_complete(self) -> bool:
        return bool(("name" in self.columns or self.grid) and self.columns.keys() & {"price", "level"})

    @property
    def headed_prices(self) -> list[int]:
        """The price, if its heading says so, or else the rivals for that role whose headings do."""
        columns = [self.columns["price"]] if "price" in self.columns else self.maybe
        return [at for at in columns if "name" in self.columns and hint(self.heading(at)) == "price"]

    @property
    def grouping(self) -> int | None:
        """The column that sorts the goods."""
        return self.columns.get("category", self.columns.get("type"))

    def __str__(self) -> str:
        roles = ", ".join(f"{role} from “{self.heading(at)}”" for role, at in self.columns.items())
        others = [self.heading(at) for at in self.span if at not in (*self.columns.values(), *self.grid)]
        return self.left_out or roles + f"; other columns: {', '.join(others)}" * bool(others)

    def heading(self, column: int) -> str:
        return self.header.at(column)[:60] or f"column {column + 1}"

    def stem(self, column: int) -> str:
        """The first word of its heading, which “Value per day” shares with “Value per mile”."""
        return plain(self.header.at(column)).partition(" ")[0]

    def values(self, column: int) -> list[str]:
        return list(islice((text for row in self.body if (text := row.at(column)).strip("-–—")), _SAMPLE))

    def is_full(self, column: int) -> bool:
        """Most rows have an amount there, as they have not under "Tags" with a few “5 uses”."""
        rows = [row for row in self.body[:_SAMPLE] if row.filled > 1]
        return sum(_is_amount(row.at(column)) for row in rows) * 2 > len(rows)

    def filled_down(self, column: int) -> list[str]:
        """Merged cells, left of the names, leave each group's name on its first row alone."""
        cells = [row.at(column) for row in self.body]
        groups = list(filter(None, cells))
        merged = column < self.columns.get("name", 0) and 1 < len(set(groups)) == len(groups) and cells[0]
        above = ""
        return [above := text or above for text in cells] if merged else cells

    def coins(self, column: int) -> set[str]:
        """Those that its cells or its heading name."""
        in_cells = (amount.coin for text in self.values(column) for amount in amounts_in(text))
        return {*in_cells, unit_in(self.heading(column))} - {""}

    def assign(self, column: int | None, role: str) -> None:
        self.columns = {its: at for its, at in self.columns.items() if at != column and its != role}
        self.columns |= {role: column} if role and column is not None else {}


def layouts_in(tables: list[Table], shapes: Mapping[int, Shape]) -> Iterator[Layout]:
    """`shapes` are those that the GM has chosen, by block."""
    numbers = count()
    for table in (each for each in tables if each.rows):
        blocks = [replace(block, key=Key(next(numbers))) for block in _one_below_another(table)]
        lists = [each for block in blocks for each in _cut_up(block, shapes.get(block.key.block))]
        for part in lists:
            # A heading such as "Speed" explains a column, and says nothing of the goods.
            titles = [it for it in table.titles if it not in part.header.cells[1:] or it == part.header.at(0)]
            if table.in_document or lists[1:]:
                titles += [as_category(str(row)) for row in part.above if row.filled == 1]
            part.titles = list(filter(None, titles))
        yield from lists


def _one_below_another(table: Table) -> list[Layout]:
    parts, priced = [Layout(NO_ROW, [], [], table.prose)], 0
    for row in table.rows:
        last, has_amount = parts[-1], any(map(_is_amount, reversed(row.cells)))
        # A header may have numbers among its headings, such as the faces of a die.
        is_first = not (priced or last.header.cells)
        faces = is_first and sum(map(str.isdecimal, row.cells)) > 1 and _as_header(row, NO_ROW)[0] > 1
        weight = _as_header(row, last.header) if faces or not has_amount else (0, 0)
        # Till the first amount, the likeliest row is the header. After it, only a sure one is.
        if weight[0] < 2 and (priced or weight <= _as_header(last.header, NO_ROW)):
            last.body.append(row)
            priced += has_amount
        elif priced > (0 if last.header.cells else 2):  # a title may hold a number
            above = [last.body.pop()] if last.body[-1].filled == 1 else []
            parts, priced = [*parts, Layout(row, above, [], [], follows=True)], 0
        else:
            last.above += [each for each in (last.header, *last.body) if each.cells]
            last.header, last.body, priced = row, [], 0
    return parts


@lru_cache(maxsize=20_000)
def _is_amount(text: str) -> bool:
    return kind_of(text) in NUMERIC


def _as_header(row: Row, before: Row) -> tuple[int, int]:
    """How many of its cells are usual headings or repeat the header before, and how many it has."""
    hints = ["level" if GRID.fullmatch(text) else hint(text) for text in row.cells[:_MOST_COLUMNS]]
    repeats = sum(text == other != "" for text, other in zip(row.cells, before.cells, strict=False))
    likely = "price" in hints or "level" in hints or repeats > 1
    return ((sum(map(bool, hints)) + repeats) * likely, row.filled) if row.filled > 1 else (0, 0)


def _side_by_side(layout: Layout) -> tuple[int, ...]:
    """Such lists repeat a heading or, with no header, take turns at words and numbers."""
    kinds = {at: kind for at, kind in enumerate(layout.kinds) if kind}
    # By the first word, which tells a “Buy price” from a “Sell price” and forgives a slip after it.
    heads = {at: layout.stem(at) for at, kind in kinds.items() if kind in NUMERIC}
    priced = [at for at in heads if hint(layout.header.at(at)) == "price"]
    alike = [at for at, head in heads.items() if head == heads[min(priced or heads)]]
    costs, head = [at for at in alike if at - 1 not in alike], layout.header.at
    again = [at for at in kinds if head(at) == head(min(kinds)) != ""][1:]
    if again and all(set(heads) & set(range(*each)) for each in pairwise([0, *again, len(layout.span)])):
        return tuple(again)
    starts = [right - costs[0] + min(kinds) for right in costs[1:]]
    named = all("words" in map(kinds.get, range(start, start + costs[1] - costs[0])) for start in starts)
    return tuple(starts) if named and (layout.header.cells or list(kinds)[1::2] == costs) else ()


def _cut_up(block: Layout, shape: Shape | None) -> Iterator[Layout]:
    shape = shape or Shape(block.header.number, _side_by_side(block))
    block.shape, block.width = shape, len(block.span)
    if shape.header != block.header.number:
        rows = block.rows
        at = next((at for at, row in enumerate(rows) if row.number == shape.header), -1)
        header = NO_ROW if at < 0 else rows[at]
        block = replace(block, above=rows[: max(0, at)], header=header, body=rows[at + 1 :])
    if not shape.starts:
        yield block
        return
    for start, end in zip([0, *shape.starts], [*shape.starts, None], strict=True):
        above = _cut(block.above, start, end) or block.above
        header = Row(block.header.number, block.header.cells[start:end])
        key = Key(block.key.block, start, end)
        yield replace(block, header=header, above=above, body=_cut(block.body, start, end), key=key)


def _cut(rows: list[Row], start: int, end: int | None) -> list[Row]:
    return [Row(row.number, row.cells[start:end]) for row in rows if any(row.cells[start:end])]
