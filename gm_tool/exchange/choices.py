"""A list's tables and columns, as they were recognised and then as the GM has mended them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.categories import settle_titles
from gm_tool.exchange.coins import Pricing
from gm_tool.exchange.columns import recognise
from gm_tool.exchange.headings import plain
from gm_tool.exchange.layouts import Key, Layout, layouts_in
from gm_tool.exchange.other_tables import leave_out_others
from gm_tool.exchange.tables import Source

Basis = Literal["level", "price"]
Decimals = Literal["point", "comma"]


@dataclass(frozen=True)
class Mends:
    """What the GM has changed in the tables of the preview."""

    headers: dict[int, int] = field(default_factory=dict)  # the number of the row, by block
    starts: dict[int, tuple[int, ...]] = field(default_factory=dict)
    ticks: dict[Key, bool] = field(default_factory=dict)
    categories: dict[Key, str | None] = field(default_factory=dict)
    roles: list[tuple[Layout, int, str]] = field(default_factory=list)  # with the table as it was shown

    def give(self, table: Layout, column: int, role: str) -> None:
        """It replaces the column's last, so that passing “Name” on the way to “Price” moves no names."""
        self.roles[:] = [each for each in self.roles if (each[0].key, each[1]) != (table.key, column)]
        self.roles.append((table, column, role))


@dataclass(frozen=True)
class Choices:
    basis: Basis | None = None
    columns: dict[str, str] = field(default_factory=dict)  # role → a heading, a column's number or "none"
    pricing: Pricing = field(default_factory=Pricing.typed)
    decimals: Decimals | None = None
    unit: str = ""  # the coin that plain numbers count
    tables: Collection[int] = ()  # the only ones to read, by their numbers from 1
    mends: Mends = field(default_factory=Mends)


def chosen_layouts(source: Source, choices: Choices) -> list[Layout]:
    mends = choices.mends
    layouts = list(islice(layouts_in(source.tables, mends.headers, mends.starts), limits.LIST_TABLES + 1))
    if not layouts:
        raise Refusal("The list is empty, or has no table.")
    if len(layouts) > limits.LIST_TABLES:
        raise Refusal(f"The list has more than {limits.LIST_TABLES} tables.")
    for number, layout in enumerate(layouts, start=1):
        layout.number, layout.category = number, mends.categories.get(layout.key)
        layout.ticked = number in choices.tables if choices.tables else mends.ticks.get(layout.key)
    recognise(layouts)
    settle_titles(layouts)
    for role, name in choices.columns.items():
        leave_out_others(layouts)
        _assign_by_name(layouts, role, name)
    for (table, at, role), layout in product(mends.roles, layouts):
        # An answer holds for every table under the same headings.
        if layout.key == table.key or (layout.header.cells or None) == table.header.cells:
            layout.assign(layout.columns[at] if layout.columns[at:] else None, role)
            layout.chosen |= role in ("price", "level", "")
    answers = {tuple(it["price"].words) for it in layouts if it.chosen and "price" in it.roles}
    for layout in (each for each in layouts if not each.chosen and "price" not in each.roles):
        # Among headings that begin alike, “Cost a day (gold)” has all the words of “Cost (gold)”.
        alike = [it for it in layout.maybe if any(it.stem == "".join(words[:1]) for words in answers)]
        best = [it for it in alike if any({*it.words} >= {*words} for words in answers)] or alike
        if len(best) == 1:
            layout.assign(best[0], "price")
            layout.chosen = True
    leave_out_others(layouts)
    return layouts


def _assign_by_name(layouts: list[Layout], role: str, name: str) -> None:
    wanted = plain(name)
    named = {
        each: it for each in layouts for it in each.columns if wanted in (plain(it.label), str(it.at + 1))
    }
    if not named and name.casefold() != "none":
        raise Refusal(f"The list has no column “{name}”.")
    meant = list(named) or layouts
    if name.isdigit():  # it answers for the tables in doubt or, with none, for all that are read
        read = [it for it in named if not it.left_out] or meant
        meant = [it for it in read if role == "price" and not it.is_complete] or read
    for layout in meant:
        layout.assign(named.get(layout), role)
        layout.chosen |= role in ("price", "level")
