"""Finding the lists in a table: their headers, and where one stands below or beside another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice, pairwise
from typing import NamedTuple

from gm_tool.exchange.headings import GRID, as_category, hint, plain, unit_in
from gm_tool.exchange.prices import NUMERIC, amounts_in, is_amount, kind_of
from gm_tool.exchange.tables import Row, Table

NO_ROW = Row(0, [])
MOST_COLUMNS, SAMPLE = 100, 60


class Key(NamedTuple):
    """Where a list is. Unlike its number, that stays the same when another is parted or joined."""

    block: int = 0  # of rows, which lists side by side share
    start: int = 0
    end: int | None = None


class Column:
    """What its heading hints at, and what a sample of its cells holds."""

    def __init__(self, at: int, header: Row, body: list[Row]) -> None:
        self.at, self.heading, self.cells = at, header.at(at), [row.at(at) for row in body]
        self.label, self.hint = self.heading[:60] or f"column {at + 1}", hint(self.heading)
        self.words = plain(self.heading).split()
        self.stem = "".join(self.words[:1])  # which “Value per day” shares with “Value per mile”
        self.values = list(islice((text for text in self.cells if text.strip("-–—")), SAMPLE))
        kinds = list(map(kind_of, self.values))
        self.kind = max(kinds, key=kinds.count, default="")
        self.variety = len(set(self.values)) / max(1, len(self.values))
        in_cells = (amount.coin for text in self.values for amount in amounts_in(text))
        self.coins = {*in_cells, unit_in(self.heading)} - {""}


@dataclass(eq=False)
class Layout:
    header: Row
    above: list[Row]
    body: list[Row]
    prose: list[str]
    follows: bool = False  # its header stands below other rows of the table, and so may be an odd item
    key: Key = field(default_factory=Key)
    number: int = 0  # among the lists of the source, from 1
    width: int = 0  # of the block of rows, which lists side by side share
    starts: tuple[int, ...] = ()  # the columns of the block at which further lists begin
    titles: list[str] = field(default_factory=list)  # the headings over it, the nearest last
    category: str | None = None  # of all its goods, if the GM has chosen one
    roles: dict[str, Column] = field(default_factory=dict)
    maybe: list[Column] = field(default_factory=list)  # of which any, or none, may be the price
    ticked: bool | None = None  # by the GM
    chosen: bool = False  # the GM has given it a role
    left_out: str = ""  # why

    @cached_property
    def columns(self) -> list[Column]:
        width = max(len(row.cells) for row in [self.header, *self.body[:SAMPLE]])
        return [Column(at, self.header, self.body) for at in range(min(MOST_COLUMNS, width))]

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
    def spare(self) -> list[Column]:
        return [it for it in self.columns if it not in self.roles.values()]

    @property
    def is_complete(self) -> bool:
        return bool(("name" in self.roles or self.grid) and self.roles.keys() & {"price", "level"})

    @property
    def has_a_die(self) -> bool:
        return any(it.hint == "die" for it in self.columns)

    @property
    def headed_prices(self) -> list[Column]:
        """The price, if its heading says so, or else the rivals for that role whose headings do."""
        columns = [self["price"]] if "price" in self.roles else self.maybe
        return [it for it in columns if "name" in self.roles and it.hint == "price"]

    @property
    def grouping(self) -> Column | None:
        return self.roles.get("category", self.roles.get("type"))

    def __getitem__(self, role: str) -> Column:
        """A blank one, if no column has the role."""
        return self.roles.get(role) or Column(-1, NO_ROW, self.body)

    def __str__(self) -> str:
        roles = ", ".join(f"{role} from “{it.label}”" for role, it in self.roles.items())
        others = ", ".join(it.label for it in self.spare if it.at not in self.grid)
        return self.left_out or roles + f"; other columns: {others}" * bool(others)

    def filled_down(self, column: Column) -> list[str]:
        """Merged cells, left of the names, leave each group's name on its first row alone."""
        groups, above = list(filter(None, column.cells)), ""
        merged = column.at < self["name"].at and 1 < len(set(groups)) == len(groups) and column.cells[0]
        return [above := text or above for text in column.cells] if merged else column.cells

    def assign(self, column: Column | None, role: str) -> None:
        self.roles = {its: it for its, it in self.roles.items() if it is not column and its != role}
        self.roles |= {role: column} if role and column else {}


def layouts_in(
    tables: list[Table], headers: Mapping[int, int], starts: Mapping[int, tuple[int, ...]]
) -> Iterator[Layout]:
    """`headers` and `starts` are those that the GM has chosen, by block."""
    numbers = count()
    for table in (each for each in tables if each.rows):
        blocks = zip(_one_below_another(table), numbers, strict=False)
        lists = [it for block, at in blocks for it in _cut_up(block, at, headers.get(at), starts.get(at))]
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
        last, has_amount = parts[-1], any(map(is_amount, reversed(row.cells)))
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
            last.above, last.header, last.body, priced = last.rows, row, [], 0
    return parts


def _as_header(row: Row, before: Row) -> tuple[int, int]:
    """How many of its cells are usual headings or repeat the header before, and how many it has."""
    hints = ["level" if GRID.fullmatch(text) else hint(text) for text in row.cells[:MOST_COLUMNS]]
    repeats = sum(text == other != "" for text, other in zip(row.cells, before.cells, strict=False))
    likely = "price" in hints or "level" in hints or repeats > 1
    return ((sum(map(bool, hints)) + repeats) * likely, row.filled) if row.filled > 1 else (0, 0)


def _side_by_side(block: Layout) -> tuple[int, ...]:
    """Such lists repeat a heading or, with no header, take turns at words and numbers."""
    filled = [it for it in block.columns if it.kind]
    sums = [it for it in filled if it.kind in NUMERIC]
    again = [it.at for it in filled[1:] if it.heading == filled[0].heading != ""]
    if again and all(any(a <= it.at < b for it in sums) for a, b in pairwise([0, *again, MOST_COLUMNS])):
        return tuple(again)
    # By the first word, which tells a “Buy price” from a “Sell price” and forgives a slip after it.
    leading = max(sums, key=lambda it: it.hint == "price", default=None)
    alike = [it.at for it in sums if leading and it.stem == leading.stem]
    costs = [at for at in alike if at - 1 not in alike]
    starts = [right - costs[0] + filled[0].at for right in costs[1:]]
    named = all(any(it.kind == "words" for it in block.columns[at:][: costs[1] - costs[0]]) for at in starts)
    return tuple(starts) if named and (block.header.cells or [it.at for it in filled[1::2]] == costs) else ()


def _cut_up(block: Layout, number: int, header: int | None, starts: tuple[int, ...] | None) -> list[Layout]:
    block.key, block.width = Key(number), len(block.columns)
    block.starts = _side_by_side(block) if starts is None else starts
    if header is not None:
        rows = [NO_ROW, *block.rows]
        at = next((at for at, row in enumerate(rows) if row.number == header), 0)
        block = replace(block, above=rows[1:at], header=rows[at], body=rows[at + 1 :])
    ends = zip([0, *block.starts], [*block.starts, None], strict=True)
    return [_part(block, Key(number, *each)) for each in ends] if block.starts else [block]


def _part(block: Layout, key: Key) -> Layout:
    def cut(rows: list[Row]) -> list[Row]:
        return [Row(row.number, cells) for row in rows if any(cells := row.cells[key.start : key.end])]

    header = Row(block.header.number, block.header.cells[key.start : key.end])
    return replace(block, header=header, above=cut(block.above) or block.above, body=cut(block.body), key=key)
