"""A list's tables and columns, as they were recognised and then as the GM has mended them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.categories import settle_titles
from gm_tool.exchange.coins import Pricing
from gm_tool.exchange.columns import recognise
from gm_tool.exchange.headings import plain
from gm_tool.exchange.layouts import Key, Layout, Shape, layouts_in
from gm_tool.exchange.other_tables import leave_out_others
from gm_tool.exchange.tables import Source

Basis = Literal["level", "price"]
Decimals = Literal["point", "comma"]


@dataclass(frozen=True)
class Mends:
    """What the GM has changed in the tables of the preview."""

    shapes: dict[int, Shape] = field(default_factory=dict)  # by block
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
    if not (layouts := list(islice(layouts_in(source.tables, mends.shapes), limits.LIST_TABLES + 1))):
        raise Refusal("The list is empty, or has no table.")
    if len(layouts) > limits.LIST_TABLES:
        raise Refusal(f"The list has more than {limits.LIST_TABLES} tables.")
    for layout in layouts:
        recognise(layout)
    settle_titles(layouts)
    for number, layout in enumerate(layouts, start=1):
        layout.ticked = number in choices.tables if choices.tables else mends.ticks.get(layout.key)
    for role, name in choices.columns.items():
        leave_out_others(layouts)
        _assign_by_name(layouts, role, name)
    for table, at, role in mends.roles:
        # An answer holds for every table under the same headings.
        for layout in layouts:
            if layout.key == table.key or (layout.header.cells or None) == table.header.cells:
                layout.assign(at, role)
                layout.chosen |= role in ("price", "level", "")
    answered = (it for it in layouts if it.chosen and "price" in it.columns)
    answers = {plain(it.header.at(it.columns["price"])) for it in answered}
    for layout in (each for each in layouts if not each.chosen and "price" not in each.columns):
        if len(best := _headed_like(answers, layout)) == 1:
            layout.assign(best[0], "price")
            layout.chosen = True
    leave_out_others(layouts)
    for layout in (each for each in layouts if each.grouping is None):
        layout.category = mends.categories.get(layout.key)
    return layouts


def _headed_like(answers: set[str], layout: Layout) -> list[int]:
    """Headings that begin alike. Among several, “Cost a day (gold)” has all the words of “Cost (gold)”."""
    alike = [at for at in layout.maybe if layout.stem(at) in {it.partition(" ")[0] for it in answers}]
    words = {at: set(plain(layout.header.at(at)).split()) for at in alike}
    return [at for at in alike if any(words[at] >= set(it.split()) for it in answers)] or alike


def _assign_by_name(layouts: list[Layout], role: str, name: str) -> None:
    named: list[tuple[Layout, int | None]] = [
        (it, at) for it in layouts for at in it.span if plain(name) in (plain(it.heading(at)), str(at + 1))
    ]
    if name.isdigit():  # it answers for the tables in doubt or, with none, for all that are read
        read = [(it, at) for it, at in named if not it.left_out] or named
        named = [(it, at) for it, at in read if role == "price" and not it.is_complete] or read
    if not named and name.casefold() != "none":
        raise Refusal(f"The list has no column “{name}”.")
    for layout, column in named or [(each, None) for each in layouts]:
        layout.assign(column, role)
        layout.chosen |= role in ("price", "level")
