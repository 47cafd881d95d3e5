"""Finding the lists in a table: their headers, and where one stands below or beside another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from gm_tool.exchange.headings import GRID, hint, plain, unit_in
from gm_tool.exchange.prices import NUMERIC, kind_of
from gm_tool.exchange.tables import Row, Table

_MOST_COLUMNS, _TITLE_ROWS, _SAMPLE = 100, 30, 60


@dataclass
class Layout:
    title: str
    header: Row
    above: list[Row]
    body: list[Row]
    prose: list[str]
    columns: dict[str, int] = field(default_factory=dict)  # by role
    maybe: list[int] = field(default_factory=list)  # columns of which any, or none, may be the price
    left_out: str = ""  # why

    @property
    def span(self) -> range:
        return range(min(_MOST_COLUMNS, max(len(row.cells) for row in [self.header, *self.body[:_SAMPLE]])))

    @property
    def grid(self) -> dict[int, int]:
        """The difficulty of each column that is headed by one."""
        return {at: int(it[1]) for at, text in enumerate(self.header.cells) if (it := GRID.fullmatch(text))}

    @property
    def is_complete(self) -> bool:
        return bool(("name" in self.columns or self.grid) and self.columns.keys() & {"price", "level"})

    def __str__(self) -> str:
        roles = ", ".join(f"{role} from “{self.heading(at)}”" for role, at in self.columns.items())
        others = [self.heading(at) for at in self.span if at not in (*self.columns.values(), *self.grid)]
        return self.left_out or roles + f"; other columns: {', '.join(others)}" * bool(others)

    def heading(self, column: int) -> str:
        return self.header.at(column)[:60] or f"column {column + 1}"

    def values(self, column: int) -> list[str]:
        texts = (cells[column] for _, cells in self.body if column < len(cells))
        return list(islice((text for text in texts if text and text.strip("-–—")), _SAMPLE))

    def kind(self, column: int) -> str:
        return max(kinds := [kind_of(text) for text in self.values(column)], key=kinds.count, default="")

    def assign(self, column: int | None, role: str) -> None:
        self.columns = {its: at for its, at in self.columns.items() if at != column and its != role}
        self.columns |= {role: column} if role and column is not None else {}


def layouts_in(table: Table) -> Iterator[Layout]:
    rows = table.rows
    top = max(
        range(min(len(rows), _TITLE_ROWS)),
        key=lambda at: (not _is_item(rows[at], rows[:at]), _as_header(rows[at])),
    )
    if not _as_header(rows[top])[1] or sum(map(_has_amount, rows[:top])) > 2:
        first = next((at for at, row in enumerate(rows) if row.filled > 1), 0)
        top = first if any(_as_header(rows[first])) else -1
    header = rows[top] if top >= 0 else Row(0, [])
    # A heading such as "Speed" explains a column, and says nothing of the goods.
    titles = [
        title
        for title in table.titles
        if title not in filter(None, header.cells[1:]) or title in header.cells[:1]
    ]
    parts = [Layout(titles[-1] if titles else "", header, rows[: max(0, top)], [], table.prose)]
    for row in rows[top + 1 :]:
        last = parts[-1]
        if (
            any(text[:1].isdigit() for text in row.cells)
            or not _as_header(row)[0]
            or _is_item(row, last.body)
        ):
            last.body.append(row)
        else:
            above = [last.body.pop()] if last.body and last.body[-1].filled == 1 else []
            parts.append(Layout(last.title, row, above, [], []))
    for part in parts:
        part.title = str(part.above[-1]) if len(parts) > 1 and part.above else part.title
        yield from _side_by_side(part)


def _is_item(row: Row, before: list[Row]) -> bool:
    """“Barge, price varies” names a price as a header does, but in a phrase, and under other prices."""
    (at, text), *others = [(at, text) for at, text in enumerate(row.cells) if hint(text)] or [(0, "")]
    phrase = not others and " " in text and not unit_in(text)
    return phrase and any(kind_of(each.at(at)) in NUMERIC for each in before[-9:])


def _has_amount(row: Row) -> bool:
    return any(kind_of(text) in NUMERIC for text in row.cells)


def _as_header(row: Row) -> tuple[bool, int, int]:
    """Whether it names a cost, how many of its cells are usual headings, and how many it has."""
    if _has_amount(row) or row.filled < 2:
        return False, 0, 0
    hints = ["level" if GRID.fullmatch(text) else hint(text) for text in row.cells[:_MOST_COLUMNS]]
    return "price" in hints or "level" in hints, sum(map(bool, hints)), row.filled


def _side_by_side(layout: Layout) -> Iterator[Layout]:
    """Such lists repeat the heading of their cost or, with no header, take turns at words and numbers."""
    kinds = {at: kind for at in layout.span if (kind := layout.kind(at))}
    heads = {at: plain(layout.header.at(at)) for at, kind in kinds.items() if kind in NUMERIC}
    costs = [at for at in heads if hint(heads[at]) == "price"]
    if len({heads[at].split()[0] for at in costs}) > 1 and any(" " in heads[at] for at in costs):
        costs = []  # such as one price to buy and one to sell
    costs = costs or [at for at, head in heads.items() if head == heads[min(heads)]]
    starts = [right - costs[0] + min(kinds) for right in costs[1:]]
    named = all("words" in map(kinds.get, range(start, start + costs[1] - costs[0])) for start in starts)
    if not (starts and named and (layout.header.cells or list(kinds)[1::2] == costs)):
        yield layout
        return
    for start, end in pairwise([0, *starts, None]):
        header, *body = (Row(row.number, row.cells[start:end]) for row in [layout.header, *layout.body])
        body = [row for row in body if any(row.cells)]
        yield Layout(layout.title, header, [] if start else layout.above, body, layout.prose)
