"""Reading the rows of one list as items."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.categories import ends_of_groups
from gm_tool.exchange.exporting import CHART_HEADINGS
from gm_tool.exchange.headings import COIN, as_category, hint, plain
from gm_tool.exchange.layouts import Column, Layout
from gm_tool.exchange.prices import Unusable, is_unfixed, kind_of, whole_number
from gm_tool.exchange.tables import Row
from gm_tool.model.records import HIGHEST_LEVEL
from gm_tool.wealth.lasts import typed_lasts
from gm_tool.words import capitalised

A_CATEGORY = "a category, as it has no price"
_BETWEEN_ITEMS = re.compile(r"[;\n]|(?!(?<=\d),\d{3}),(?![^(]*\))")
_CUT = re.compile(rf"\d{{1,3}},\d{{3}} ?((?i:{COIN}))?")
_CATEGORY = re.compile(r"[^\w*†]*\w(?!(?:.* ){4}.*\.$).{0,150}")  # no footnote, and no sentence
_ENDS_IN_A_SUM = re.compile(r"\w[^:=]*\d ?([^\W\d]+)$")
_PAIR = re.compile(r"([\d.,]+)\+? ?/ ?[\d.,]+ ?(\D*)")
_YES, _NO = ("yes", "y", "x", "true", "1"), ("", "no", "n", "false", "0")


class Item(NamedTuple):
    """What one row says of one thing. With no fields, `problem` or `aside` says why."""

    row: int
    name: str
    fields: Mapping[str, Any] = MappingProxyType({})
    price: str = ""
    heading: str = ""  # the category, if neither the list's columns nor the chart have one
    problem: str = ""
    aside: str = ""  # a row that was never meant as an item


def items_in(layout: Layout, prices: list[str], level_of: Callable[[str], int] | None) -> Iterator[Item]:
    """There is a price for each row. With no `level_of` them, the levels are written in the list."""
    header, heading, grid, resumed = layout.header, layout.title, layout.grid, ends_of_groups(layout)
    # What we export comes back whole, whatever a line is called and however high its level.
    exported = header.cells[:6] == list(CHART_HEADINGS[:6])
    highest = limits.LEVEL if exported else HIGHEST_LEVEL
    yield from (Item(row.number, str(row), aside="above the header") for row in layout.above)
    if header.cells and (layout.follows or not (grid or any(map(hint, header.cells)))):
        yield Item(header.number, str(header), aside="the header")
    coins = layout["price"].coins if level_of else set()
    groups = layout.filled_down(layout.grouping or layout["type"])
    category = None if layout.grouping else layout.category
    for row, name, price, group in zip(layout.body, _names(layout), prices, groups, strict=True):
        heading = layout.title if row.number in resumed else heading
        given = {role: row.at(it.at) for role, it in layout.roles.items()}
        cost = price if level_of else given.get("level", given.get("price", ""))
        # “Tunic / hose” at “90 / 85” are two prices, never a count and a price.
        if "/" in name and (pair := _PAIR.fullmatch(cost)) and pair[2].casefold() in {"", *coins}:
            cost = " ".join(pair.groups()) if level_of and is_unfixed(cost) else cost
        try:
            if not cost and row.filled == 1 and not layout.grouping:
                text = as_category("".join(row.cells))
                if not row.cells[1:] and (end := _ENDS_IN_A_SUM.match(text)) and end[1].casefold() in coins:
                    raise Unusable("its price is not in a cell of its own")
                may_be = category is None and row.number not in resumed
                if is_category := may_be and _CATEGORY.fullmatch(text):
                    heading = _name(text)
                yield Item(row.number, str(row), aside=A_CATEGORY if is_category else "a remark")
            elif name.casefold().rstrip(":") in ("total", "subtotal", "grand total") and not exported:
                yield Item(row.number, str(row), aside="a total")
            elif aside := _why_unpriced(layout, row, cost, bool(level_of)):
                yield Item(row.number, name or str(row), aside=aside)
            elif grid and "name" not in given:
                yield from _grid_row(layout, row, given.get("level", ""))
            else:
                level = level_of(cost) if level_of else whole_number(cost, "level", 0, highest)
                written = given.get("written", price if level_of or "level" in given else "")
                fields = {"level": level, **_fields(given)}
                kind = heading if category is None else category
                kind = _name(group, "type") if group and "category" not in fields else kind
                yield Item(row.number, _name(name), fields, written[: limits.NAME_LENGTH], kind)
        except (Unusable, Refusal) as problem:
            yield Item(row.number, name[:80] or str(row), problem=str(problem).removesuffix("."))


def without_repeats(layout: Layout, items: list[Item], seen: dict[object, tuple[int, Row]]) -> list[Item]:
    """A summary lists goods again under other headings. Under the same ones, “+1” is another thing's."""
    goods = {
        at: (plain(it.name), plain(it.price), *it.fields.items()) for at, it in enumerate(items) if it.price
    }
    firsts = {at: seen.setdefault(good, (items[at].row, layout.header)) for at, good in goods.items()}
    again = {at: row for at, (row, header) in firsts.items() if header.cells[1:] != layout.header.cells[1:]}
    if len(again) <= max(3, len(goods) / 2) or layout.ticked or layout.category is not None:
        return items
    return [
        Item(it.row, it.name, aside=f"a repeat of row {again[at]}") if at in again else it
        for at, it in enumerate(items)
    ]


def _why_unpriced(layout: Layout, row: Row, cost: str, is_price: bool) -> str:
    """Nothing, if it has a cost. A row whose cells have slipped is unusable."""
    beside = row.at(layout["price"].at + 1) if is_price else ""
    if layout.header.cells and any(row.cells[len(layout.header.cells) :]):
        raise Unusable("it has more cells than the header; a comma may need quotation marks around it")
    cut = beside and _CUT.fullmatch(f"{cost},{beside}")
    if cut and (cut[1] or len(row.cells) > len(layout.header.cells) > 0):
        raise Unusable("the price is split at its comma; put quotation marks around it")
    if (cost and not cost.strip("-–—?")) or (is_price and is_unfixed(cost)):
        return f"it has “{cost[:80]}” for a price" if cost else "it has no price"
    if not cost:
        raise Unusable(f"it has no {'price' if is_price else 'level'}")
    return ""


def _names(layout: Layout) -> Iterator[str]:
    """One name may stand for several rows, which another column tells apart: “Radio (TL 8)”."""
    names, others = layout["name"].cells, layout.spare
    dittos = names.count("") > 1  # a single blank is a slip
    name, firsts = "", dict[tuple[str, str], Row]()
    for row, written, group in zip(
        layout.body, names, (layout.grouping or layout["type"]).cells, strict=True
    ):
        name, firsts = written or name * dittos, firsts if row.filled > 1 else {}
        first = firsts.setdefault((name, group), row)
        own = [it for it in others if row.at(it.at) not in ("", first.at(it.at))] if first is not row else []
        if name and own:
            label = own[0].heading * (kind_of(row.at(own[0].at)) == "numbers")
            written = f"{name} ({f'{label} {row.at(own[0].at)}'.strip()[:40]})"
        yield written


def _fields(given: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if text := given.get("difficulty", "").strip("–—"):
        fields["difficulty"] = whole_number(text, "difficulty", -limits.LEVEL, limits.LEVEL)
    if text := given.get("category", ""):
        fields["category"] = _name(text, "category")
    if text := given.get("notes", ""):
        if len(text) > limits.NOTE_LENGTH:
            raise Unusable(f"the notes are longer than {limits.NOTE_LENGTH:,} characters")
        fields["notes"] = text
    if text := given.get("lasts", ""):
        fields["lasts"] = typed_lasts(text)
    if "hidden" in given:
        if given["hidden"].casefold() not in _YES + _NO:
            raise Unusable(f"“{given['hidden']}” under Hidden is neither yes nor no")
        fields["hidden"] = given["hidden"].casefold() in _YES
    return fields


def _grid_row(layout: Layout, row: Row, cost: str) -> list[Item]:
    level, grid = whole_number(cost, "level", 0, HIGHEST_LEVEL), layout.grid
    if strays := [at for at in range(min(grid), len(row.cells)) if row.cells[at] and at not in grid]:
        raise Unusable(f"“{Column(strays[0], layout.header, []).label}” is not a heading like “Difficulty 2”")
    return [
        Item(row.number, capitalised(_name(name)), {"level": level, "difficulty": difficulty})
        for column, difficulty in grid.items()
        for name in _BETWEEN_ITEMS.split(row.at(column))
        if name.strip(" -–—")
    ]


def _name(text: str, what: str = "name") -> str:
    name = " ".join(text.split())
    if not name:
        raise Unusable("it has no name")
    if len(name) > limits.NAME_LENGTH:
        raise Unusable(f"the {what} is longer than {limits.NAME_LENGTH} characters")
    return unicodedata.normalize("NFC", name)
