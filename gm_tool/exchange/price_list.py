"""A price list as the GM's choices have it: what is in doubt, what was assumed, and its items."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Literal

from gm_tool.errors import Refusal
from gm_tool.exchange.choices import Choices, chosen_layouts
from gm_tool.exchange.coins import Pricing, form_of
from gm_tool.exchange.headings import COIN, speaks_of_prices, unit_in
from gm_tool.exchange.layouts import Column, Layout
from gm_tool.exchange.prices import amounts_in, notation
from gm_tool.exchange.rows import Item, items_in, without_repeats
from gm_tool.exchange.tables import Row, Source
from gm_tool.words import a_few, listed

_COULD_BE_LEVEL = re.compile(r"\+?[0-6]([.,]0+)?|\D*")
_VAGUE = re.compile(r"(?i)cost|value|column \d+")
_PRICES_ARE_IN = re.compile(rf"(?im)^(?:all )?(?:prices|costs) [\w ]{{0,60}}?are in (?:{COIN})\b")
_IBERIAN = re.compile(r"(?i)\b(?:preço|precio|custo|coste|valor)\b")
_TOO_MANY_FOR_CHANCE = 8  # prices that could all be levels
_FOREIGN_COIN = re.compile("p[oac]|m[oacpr]|[gsk]m|[зсм]м")
_SHOWS_DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])")


class Reading:
    """All of its `doubts` are put at once, and it has no items till then. `remarks` say what was assumed."""

    def __init__(self, source: Source, choices: Choices) -> None:
        self._choices, self.layouts = choices, chosen_layouts(source, choices)
        self.doubts: dict[Literal["column", "basis", "coins"], str] = {}
        self.remarks = {"left out": f"Left out: {source.left_out}."} if source.left_out else {}
        ticked = [it for it in self.layouts if not it.left_out]
        groups = _tables_to_ask_about(ticked)
        self.open = [group[0].number - 1 for group in groups]
        if groups:
            self.doubts["column"] = " ".join(map(_which_column, groups))
        self._prices = {it: _written(it, choices.pricing) for it in ticked if it.is_complete}
        self._heads = " ".join(it["price"].label for it in self._prices if "price" in it.roles)
        self._spelled = notation({price for prices in self._prices.values() for price in prices})
        # A chapter may open with “Prices are in silver”, long before its first table.
        self._opening = _PRICES_ARE_IN.findall("\n".join(self.layouts[0].prose[:20]))
        self._units = {it: self._unit(it) for it in self._decided_by_price()}
        self.coins = ""  # as the GM would type them, with a question mark for each that is unknown
        self._pricing = self._with_decimals(self._with_coins(choices.pricing))

    def items(self, *, provisional: bool = False) -> list[Item]:
        """`provisional` ones may have wrong levels while there is doubt, but show which rows are unusable."""
        if self.doubts and not provisional:
            raise Refusal(" ".join(self.doubts.values()))
        if not (self.doubts or self._prices):
            raise Refusal("No table of names with prices or levels was found.")
        items, seen = list[Item](), dict[object, tuple[int, Row]]()
        for layout in self.layouts:
            if layout.left_out:
                first = [*layout.above, *layout.body, layout.header][0]
                aside = f"table {layout.number} is left out: {layout.left_out}"
                items.append(Item(first.number, layout.title or str(first), aside=aside))
            elif layout in self._prices:
                unit, prices = self._units.get(layout, ""), self._prices[layout]
                level_of = cache(partial(self._pricing.level, unit=unit)) if layout in self._units else None
                if unit[:1].isalpha():
                    prices = [f"{it} {unit}" if re.fullmatch(r"\d[\d.,/ ]*", it) else it for it in prices]
                found = list(items_in(layout, prices, level_of))
                items += without_repeats(layout, found, seen) if len(self._prices) > 1 else found
        return items

    def _decided_by_price(self) -> list[Layout]:
        """A choice settles doubt: it leaves a table with no doubt alone."""
        named = [role for role in ("level", "price") if self._choices.columns.get(role, "none") != "none"]
        basis = self._choices.basis or (named[0] if len(named) == 1 else None)
        level, price = ([it for it in self._prices if role in it.roles] for role in ("level", "price"))
        small = [it for it in price if all(map(_COULD_BE_LEVEL.fullmatch, self._prices[it]))]
        if not basis and level and price:
            both = f"“{level[0]['level'].label}” and “{price[0]['price'].label}”"
            self.doubts["basis"] = f"The list has both {both}. Which gives the cost level?"
        # The rules call a level a cost, so small whole numbers may be either.
        elif not basis and price and small == price:
            head, rows = price[0]["price"].label, sum(map(len, self._prices.values()))
            if _VAGUE.fullmatch(head) or (rows >= _TOO_MANY_FOR_CHANCE and not unit_in(head)):
                self.doubts["basis"] = f"The numbers in “{head}” could be levels or prices. Which are they?"
        return [it for it in price if basis != "level" or not (it in level or it in small)]

    def _unit(self, layout: Layout) -> str:
        """What plain numbers count: by the heading, as chosen, or by the last line on prices above them."""
        if "" not in self._coins_of(layout, ""):
            return ""
        if unit := unit_in(layout["price"].heading) or self._choices.unit.casefold():
            return unit
        above = (
            str(row) for it in self.layouts[: layout.number][-99:] for row in (*it.prose[-5:], *it.above)
        )
        said = [line for line in (*self._opening, *above) if speaks_of_prices(line)]
        # The last line counts, and its first coin: “Prices are in gold, though peasants pay in copper”.
        named = ((it, line) for line in said[::-1] for it in re.findall(r"\bin (\w\w+)", line[:200].lower()))
        known = [(word, line) for word, line in named if self._choices.pricing.worth_of(word)]
        unit, line = known[0] if known else ("", "".join(said[-1:]))
        quoted = f" Above them: “{line[:120]}”" if line else ""
        self.remarks.setdefault(unit, f"Plain numbers count as {unit or 'gold'}.{quoted}")
        return unit

    def _coins_of(self, layout: Layout, unit: str) -> set[str]:
        amounts = (it for text in set(self._prices[layout]) for it in amounts_in(self._spelled(text)))
        return {it.coin or unit for it in amounts if it.number != "0"}

    def _with_coins(self, pricing: Pricing) -> Pricing:
        used = [self._coins_of(it, unit) for it, unit in self._units.items()]
        coins = sorted(set().union(*used) - {""})
        # A coin is not the only one where plain numbers share its table, or fill most of the others.
        plain = [each for each in used if "" in each]
        worths = pricing.worths(coins, len(plain) * 2 > len(used) or any(len(each) > 1 for each in plain))
        if coins == ["pp"] and _IBERIAN.search(self._heads) and worths == Pricing.typed().worths(coins):
            worths = {"pp": Fraction(1)}  # “peças de prata”, and no platinum
        coins = [name for name in coins if not form_of(name, coins)]
        known = [name for name in coins if name in worths]
        # A known name among unknown ones may be a false friend: a Spanish pp is silver.
        sure = {name: f"{float(worths[name]):.10g}" for name in known if len(known) * 2 > len(coins)}
        self.coins = ", ".join(f"{name}={sure.get(name, '?')}" for name in coins[:20])
        if known != coins:
            self.doubts["coins"] = f"What is each of these coins worth: {listed(coins[:20], 'and')}?"
        elif coins:
            self.remarks["coins"] = f"Coins: {self.coins}."
        return replace(pricing, coins=worths, spelled=self._spelled)

    def _with_decimals(self, pricing: Pricing) -> Pricing:
        """Three decimals are rare. “1.500” is in doubt only in English, or where the list uses that mark."""
        if decimals := self._choices.decimals:
            return replace(pricing, decimal_mark="." if decimals == "point" else ",", marks_in_doubt="")
        shown = _SHOWS_DECIMALS.findall(" ".join({text for it in self._units for text in self._prices[it]}))
        english = re.search(r"(?i)\b(price|cost|value|column|gp|gold)s?(\b|_)", self._heads)
        return replace(pricing, marks_in_doubt="".join(set(shown)) or "." * bool(english))


def _written(layout: Layout, pricing: Pricing) -> list[str]:
    """Each row's price, which may be spread over cells: a column to each coin, or “4 | sp”."""
    price, coins = layout["price"], [it for it in layout.columns if it.hint == "coin"]
    if coins[1:] and price in coins:
        sums = ([f"{text} {it.heading}" * bool(text.strip("-–—")) for text in it.cells] for it in coins)
        return [", ".join(filter(None, parts)) for parts in zip(*sums, strict=True)]
    beside = Column(price.at + 1, layout.header, layout.body)
    # Most of it must be coins: one size may be “S”, and one ring's metal “silver”.
    words = (it.casefold() for it in beside.values if " " not in it)
    known = [it for it in words if pricing.worth_of(it) or _FOREIGN_COIN.fullmatch(it)]
    if len(known) * 2 > len(beside.values) or beside.hint == "currency":
        pairs = zip(price.cells, beside.cells, strict=True)
        return [f"{number} {coin}".strip() if number[-1:].isdigit() else number for number, coin in pairs]
    return price.cells


def _tables_to_ask_about(ticked: list[Layout]) -> list[list[Layout]]:
    """One answer serves the tables whose headings begin alike. The first price also settles the rest."""
    alike = defaultdict[object, list[Layout]](list)
    for layout in (each for each in ticked if not each.is_complete):
        alike[tuple(it.stem for it in layout.maybe)].append(layout)
    groups = sorted(alike.values(), key=lambda group: -sum(len(it.body) for it in group))
    return groups[: 5 if any(it.is_complete or it.headed_prices for it in ticked) else 1]


def _which_column(group: list[Layout]) -> str:
    role = "price" if "name" in group[0].roles else "name"
    among = listed([f"“{it.label}”" for it in group[0].maybe or group[0].columns], "or")
    tables = f"table{'s' * bool(group[1:])} {a_few((str(it.number) for it in group), 10)}"
    return f"Which column of {tables} is the {role}? It may be {among}."
