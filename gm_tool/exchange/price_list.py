"""A price list as the GM's choices have it: its tables, what is in doubt, and its items."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from typing import Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.columns import COIN_TABLE, recognise
from gm_tool.exchange.headings import CONTINENTAL, PRICE_WORD, hint, plain, unit_in
from gm_tool.exchange.layouts import Layout, layouts_in
from gm_tool.exchange.prices import Decimals, Pricing, amounts_in, decimals_in, worth
from gm_tool.exchange.rows import Item, items_in
from gm_tool.exchange.tables import Source
from gm_tool.words import listed

Basis = Literal["level", "price"]
_BASES: tuple[Basis, ...] = ("level", "price")
_PLAIN = re.compile(r"\d[\d.,/ ]*")
_COULD_BE_LEVEL = re.compile(r"\+?[0-6]([.,]0+)?|\D*")


@dataclass(frozen=True)
class Choices:
    basis: Basis | None = None
    columns: dict[str, str] = field(default_factory=dict)  # role → a heading, a column's number or "none"
    pricing: Pricing = field(default_factory=Pricing.typed)
    decimals: Decimals | None = None
    unit: str = ""  # the coin that plain numbers count
    roles: list[tuple[int, int, str]] = field(default_factory=list)  # table, column and role, from 0
    ticks: dict[int, bool] = field(default_factory=dict)


class Reading:
    """All of its `doubts` are put at once, and it has no items till then. `remarks` say what was assumed."""

    def __init__(self, source: Source, choices: Choices) -> None:
        self._choices, self.layouts = choices, _layouts(source, choices)
        self.doubts: dict[Literal["column", "basis", "coins"], str] = {}
        self.remarks = {"left out": f"Left out: {source.left_out}."} if source.left_out else {}
        self.open = [at for at, each in enumerate(self.layouts) if not (each.left_out or each.is_complete)]
        for at, layout in [(at, self.layouts[at]) for at in self.open[:1]]:
            role = "price" if "name" in layout.columns else "name"
            among = listed([f"“{layout.heading(column)}”" for column in layout.maybe or layout.span], "or")
            self.doubts["column"] = f"Which column of table {at + 1} is the {role}? It may be {among}."
        self._read = {
            at: each for at, each in enumerate(self.layouts) if each.is_complete and not each.left_out
        }
        self._prices = {at: self._written(layout) for at, layout in self._read.items()}
        self._units = {at: self._unit(at, layout) for at, layout in self._by_price().items()}
        used = [
            {
                each.coin or unit
                for text in set(self._prices[at])
                for each in amounts_in(text)
                if each.number != "0"
            }
            for at, unit in self._units.items()
        ]
        coins = sorted(set().union(*used) - {""})
        self._worths = choices.pricing.worths(coins, any(len(each) > 1 and "" in each for each in used))
        # A known name among unknown ones may be a false friend: a Spanish pp is silver.
        sure = self._worths if len(self._worths) * 2 > len(coins) else {}
        self.coins = ", ".join(
            f"{it}={float(sure[it]):.10g}" if it in sure else f"{it}=?" for it in coins[:20]
        )
        if len(self._worths) < len(coins):
            self.doubts["coins"] = f"What is each of these coins worth: {listed(coins[:20], 'and')}?"
        elif coins:
            self.remarks["coins"] = f"Coins: {self.coins}."

    def items(self) -> list[Item]:
        if self.doubts or not self._read:
            raise Refusal(
                " ".join(self.doubts.values()) or "No table of names with prices or levels was found."
            )
        decimals = self._choices.decimals or decimals_in(
            {text for each in self._prices.values() for text in each},
            any(CONTINENTAL.search(plain(str(each.header))) for each in self._read.values()),
        )

        def level(unit: str, price: str) -> int:
            return bisect_right(self._choices.pricing.bands, worth(price, self._worths, unit, decimals))

        items: list[Item] = []
        for at, layout in enumerate(self.layouts):
            if layout.left_out:
                first = [*layout.above, *layout.body, layout.header][0]
                aside = f"table {at + 1} is left out: {layout.left_out}"
                items.append(Item(first.number, layout.title or str(first), aside=aside))
            else:
                level_of = cache(partial(level, self._units[at])) if at in self._units else None
                unit = self._units.get(at)
                prices = [
                    f"{it} {unit}" if unit and unit[0].isalpha() and _PLAIN.fullmatch(it) else it
                    for it in self._prices[at]
                ]
                items += items_in(layout, prices, level_of)
        return items

    def _written(self, layout: Layout) -> list[str]:
        """A price may be spread over cells: “4 | sp”, or a column to each coin."""
        column, head, known = (
            layout.columns.get("price", -1),
            layout.header.at,
            self._choices.pricing.spelling,
        )
        if column < 0:
            return [""] * len(layout.body)
        coins = [at for at in layout.span if hint(head(at)) == "coin"]
        if len(coins) > 1 and column in coins:
            parts = (
                [f"{row.at(at)} {head(at)}" for at in coins if row.at(at).strip("-–—")] for row in layout.body
            )
            return [", ".join(each) for each in parts]
        named = hint(head(column + 1)) == "currency"
        joins = cache(lambda text: named or (" " not in text and known(text.casefold())))
        pairs = ((row.at(column), row.at(column + 1)) for row in layout.body)
        return [
            f"{text} {rest}".strip() if text[-1:].isdigit() and joins(rest) else text for text, rest in pairs
        ]

    def _by_price(self) -> dict[int, Layout]:
        """The tables whose prices decide. A choice settles doubt: it leaves a table with no doubt alone."""
        chosen = [role for role in _BASES if self._choices.columns.get(role, "none") != "none"]
        basis = self._choices.basis or (chosen[0] if len(chosen) == 1 else None)
        level, price = ({at: its for at, its in self._read.items() if role in its.columns} for role in _BASES)
        heads = [
            its.heading(its.columns[role])
            for role, each in zip(_BASES, (level, price), strict=True)
            for its in list(each.values())[:1]
        ]
        small = [at for at in price if all(map(_COULD_BE_LEVEL.fullmatch, self._prices[at]))]
        if not basis and level and price:
            self.doubts["basis"] = (
                f"The list has both “{heads[0]}” and “{heads[1]}”. Which gives the cost level?"
            )
        # The rules call a level a cost, so small whole numbers under "Cost", or under nothing, may be either.
        elif (
            not basis
            and small
            and len(small) == len(price)
            and re.fullmatch(r"(?i)cost|value|column \d+", heads[0])
        ):
            self.doubts["basis"] = (
                f"The numbers in “{heads[0]}” could be cost levels or prices. Which are they?"
            )
        return {at: its for at, its in price.items() if basis != "level" or not (at in level or at in small)}

    def _unit(self, at: int, layout: Layout) -> str:
        """What plain numbers count: by the heading, as chosen, or by the last line on prices above them."""
        if all(
            each.coin or each.number == "0" for text in set(self._prices[at]) for each in amounts_in(text)
        ):
            return ""
        if unit := unit_in(layout.header.at(layout.columns["price"])) or self._choices.unit.casefold():
            return unit
        lines = [
            str(line) for each in self.layouts[: at + 1][-99:] for line in (*each.prose[-5:], *each.above)
        ]
        said = [line for line in lines if PRICE_WORD.search(plain(line))]
        named = [(word, line) for line in said for word in re.findall(r"\bin (\w\w+)", line[:200].casefold())]
        known = [each for each in named if self._choices.pricing.spelling(each[0])]
        unit, line = (
            known[-1] if known else ("", (said or ["", *(line for line in lines if line.count(" ") > 1)])[-1])
        )
        above = f" Above them: “{line[:120]}”" if line else ""
        self.remarks.setdefault(unit, f"Plain numbers count as {unit or 'gold'}.{above}")
        return unit


def _layouts(source: Source, choices: Choices) -> list[Layout]:
    found = (layout for table in source.tables if table.rows for layout in layouts_in(table))
    layouts = list(islice(found, limits.LIST_TABLES + 1))
    if not 0 < len(layouts) <= limits.LIST_TABLES:
        raise Refusal(
            f"The list has more than {limits.LIST_TABLES} tables."
            if layouts
            else "The list is empty, or has no table."
        )
    for layout in layouts:
        recognise(layout)
    # Tables under one heading may each say what they hold above their names.
    kinds = [(it, it.title, it.header.at(it.columns.get("name"))) for it in layouts if it.is_complete]
    for layout, title, kind in kinds:
        if kind and not hint(kind) and any(its == title and other != kind for _, its, other in kinds):
            layout.title = kind[: limits.NAME_LENGTH]
    for role, name in choices.columns.items():
        # A number is not meant for the tables that hold no prices.
        meant = [each for each in layouts if each.maybe or each.is_complete or not name.isdigit()] or layouts
        named: list[tuple[Layout, int | None]] = [
            (each, at)
            for each in meant
            for at in each.span
            if plain(name) in (plain(each.heading(at)), str(at + 1))
        ]
        if not named and name.casefold() != "none":
            raise Refusal(f"The list has no column “{name}”.")
        for layout, column in named or [(each, None) for each in layouts]:
            layout.assign(column, role)
    for table, at, role in (each for each in choices.roles if each[0] < len(layouts)):
        # An answer holds for every table under the same headings.
        for layout in layouts:
            if layout is layouts[table] or (layout.header.cells or None) == layouts[table].header.cells:
                layout.assign(at, role)
    priced = {each.header.at(each.columns["price"]) for each in layouts if "price" in each.columns}
    for at, layout in enumerate(layouts):
        if (
            not layout.is_complete
            and len(alike := [it for it in layout.maybe if layout.heading(it) in priced]) == 1
        ):
            layout.assign(alike[0], "price")
        # Beside tables of prices, plain numbers under some other heading are something else.
        other = priced and all(
            layout.header.at(it) and not hint(layout.heading(it)) and layout.kind(it) == "numbers"
            for it in layout.maybe
        )
        likely = layout.is_complete or (layout.maybe and "name" in layout.columns and not other)
        why = "not chosen" if at in choices.ticks else layout.left_out or "no names with prices"
        layout.left_out = "" if choices.ticks.get(at, likely and why != COIN_TABLE) else why
    return layouts
