"""Reading the items out of a price list's tables."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.columns import Layout, cell, layout_of
from gm_tool.exchange.prices import Decimals, Pricing, Unusable, decimals_in, rate_in, whole_number
from gm_tool.exchange.tables import Row, Source
from gm_tool.model.records import HIGHEST_LEVEL
from gm_tool.wealth.lasts import typed_lasts
from gm_tool.words import capitalised

Basis = Literal["level", "price"]

_BETWEEN_ITEMS = re.compile(r"[;\n]|(?!(?<=\d),\d{3}),(?![^(]*\))")
_YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "x", "true", "1"), True),
    **dict.fromkeys(("", "no", "n", "false", "0"), False),
}


class Ambiguous(Refusal):
    """The list could be read by its levels or by its prices, and only the GM knows which."""


@dataclass(frozen=True)
class Choices:
    basis: Basis | None = None
    columns: dict[str, str] = field(default_factory=dict)
    pricing: Pricing = field(default_factory=Pricing.typed)
    decimals: Decimals | None = None


@dataclass(frozen=True)
class Item:
    """What one row says of one thing. With no fields, `problem` or `aside` says why."""

    row: int
    name: str
    fields: dict[str, Any] = field(default_factory=dict)
    price: str = ""
    problem: str = ""
    aside: str = ""  # a row that was never meant as an item


def layouts_of(source: Source, choices: Choices) -> list[Layout]:
    layouts = [layout_of(table, choices.columns) for table in source.tables if table.rows]
    if not layouts:
        raise Refusal("The list is empty.")
    return layouts


def read_items(layouts: list[Layout], choices: Choices) -> list[Item]:
    usable = [layout for layout in layouts if _usable(layout)]
    if not usable:
        raise Refusal(
            "No columns for a name and a level or price were found. Add a header row such as “Name, Level”."
        )
    basis = choices.basis or _basis(usable, choices)
    decimals = choices.decimals or decimals_in(price for layout in usable for price in layout.values("price"))
    items: list[Item] = []
    for layout in layouts:
        items += [Item(row.number, _gist(row), aside="above the header") for row in layout.head[:-1]]
        # The choice settles doubt. It does not turn another table's levels into prices, or the reverse.
        lacking = basis not in layout.columns and any(basis in each.columns for each in usable)
        reader = _Reader(layout, None if lacking else basis, choices.pricing, decimals)
        for row in layout.body:
            try:
                items += reader.read(row)
            except Unusable as problem:
                name = cell(row, layout.columns.get("name"))[:80] or _gist(row)
                items.append(Item(row.number, name, problem=str(problem)))
    return items


def _usable(layout: Layout) -> bool:
    columns = layout.columns
    return bool(layout.difficulties) or ("name" in columns and ("level" in columns or "price" in columns))


def _gist(row: Row) -> str:
    return ", ".join(filter(None, row.cells))[:80]


def _basis(layouts: list[Layout], choices: Choices) -> Basis | None:
    chosen: list[Basis] = [role for role in ("level", "price") if choices.columns.get(role, "none") != "none"]
    if len(chosen) == 1:
        return chosen[0]
    for layout in layouts:
        if layout.values("level") and layout.values("price"):
            level, price = (layout.heading(layout.columns[role]) for role in ("level", "price"))
            raise Ambiguous(f"The list has both “{level}” and “{price}”. Which gives the cost level?")
    # The rules call a level a cost, so small whole numbers under "Cost", or under nothing, may be either.
    vague = [each for each in layouts if "price" in each.columns and not each.values("level")]
    headings = [each.heading(each.columns["price"]) for each in vague]
    numbers = [text for layout in vague for text in layout.values("price") if any(map(str.isdigit, text))]
    unnamed = all(re.fullmatch(r"cost|value|column \d+", heading.casefold()) for heading in headings)
    small = all(re.fullmatch(rf"\+?[0-{HIGHEST_LEVEL}]([.,]0+)?", text) for text in numbers)
    if numbers and unnamed and small:
        raise Ambiguous(f"The numbers in “{headings[0]}” could be cost levels or prices. Which are they?")
    return None


class _Reader:
    def __init__(
        self, layout: Layout, basis: Basis | None, pricing: Pricing, decimals: Decimals | None
    ) -> None:
        self.layout, self.pricing, self.decimals = layout, pricing, decimals
        columns = layout.columns
        has_levels = "level" in columns and ("price" not in columns or bool(layout.values("level")))
        self.basis = "level" if layout.difficulties else basis or ("level" if has_levels else "price")
        self.cost_column = columns.get(self.basis, columns.get("price", columns.get("level")))
        above = [_gist(row) for row in layout.head]
        self.coin = pricing.coin_in(
            layout.heading(self.cost_column or 0), " ".join([layout.table.prose, *above])
        )
        headings = enumerate(layout.header.cells if layout.header else ())
        self._coin_columns = {
            column: text for column, text in headings if len(text) > 1 and pricing.knows(text)
        }
        self._levels: dict[str, int] = {}

    def read(self, row: Row) -> list[Item]:
        layout, header = self.layout, self.layout.header
        if not _usable(layout):
            raise Unusable(
                f"“{layout.table.title or 'this table'}” has no columns for a name and a level or price"
            )
        if header and row.cells == header.cells:
            return [Item(row.number, _gist(row), aside="the header again")]
        if cell(row, layout.columns.get("name")).casefold().rstrip(":") in (
            "total",
            "subtotal",
            "grand total",
        ):
            return [Item(row.number, _gist(row), aside="a total")]
        if header and any(row.cells[len(header.cells) :]):
            raise Unusable("it has more cells than the header; a comma may need quotation marks around it")
        return self._grid(row) if layout.difficulties else [self._item(row)]

    def _grid(self, row: Row) -> list[Item]:
        level = self._level(cell(row, self.cost_column))
        for column in range(min(self.layout.difficulties), len(row.cells)):
            if row.cells[column] and column not in self.layout.difficulties:
                raise Unusable(f"“{self.layout.heading(column)}” is not a heading like “Difficulty 2”")
        return [
            Item(row.number, capitalised(_name(name)), {"level": level, "difficulty": difficulty})
            for column, difficulty in self.layout.difficulties.items()
            for name in _BETWEEN_ITEMS.split(cell(row, column))
            if name.strip(" -–—")
        ]

    def _item(self, row: Row) -> Item:
        given = {role: cell(row, column) for role, column in self.layout.columns.items()}
        name = _name(given["name"])
        price = self._price(row) if self.basis == "price" else ""
        fields: dict[str, Any] = {"level": self._level(price or cell(row, self.cost_column))}
        if given.get("difficulty"):
            fields["difficulty"] = _bounded(given["difficulty"], "difficulty", -limits.LEVEL, limits.LEVEL)
        if category := given.get("category") or self.layout.table.title:
            fields["category"] = _name(category, "category")
        if notes := "; ".join(filter(None, [given.get("notes"), rate_in(price)])):
            if len(notes) > limits.NOTE_LENGTH:
                raise Unusable(f"the notes are longer than {limits.NOTE_LENGTH:,} characters")
            fields["notes"] = notes
        if given.get("lasts"):
            try:
                fields["lasts"] = typed_lasts(given["lasts"])
            except Refusal as refusal:
                raise Unusable(str(refusal).removesuffix(".")) from refusal
        if "hidden" in given:
            if given["hidden"].casefold() not in _YES_OR_NO:
                raise Unusable(f"“{given['hidden']}” under Hidden is neither yes nor no")
            fields["hidden"] = _YES_OR_NO[given["hidden"].casefold()]
        return Item(
            row.number, name, fields, f"{price} {self.coin}".strip() if price[-1:].isdigit() else price
        )

    def _price(self, row: Row) -> str:
        """A price may be spread over several cells."""
        if len(self._coin_columns) > 1 and self.cost_column in self._coin_columns:
            parts = ((cell(row, column), coin) for column, coin in self._coin_columns.items())
            return ", ".join(f"{number} {coin}" for number, coin in parts if number.strip("-–—"))
        text, beside = cell(row, self.cost_column), cell(row, (self.cost_column or 0) + 1)
        if not (text[-1:].isdigit() and beside):
            return text
        if (rest := re.fullmatch(r"\d{3} ?(\D+)", beside)) and self.pricing.knows(rest[1]):
            raise Unusable(
                f"the price “{text},{beside}” is split at its comma; put quotation marks around it"
            )
        return f"{text} {beside}" if self.pricing.knows(beside) else text

    def _level(self, text: str) -> int:
        if not text:
            raise Unusable(f"it has no {self.basis}")
        if text not in self._levels:
            if self.basis == "price":
                self._levels[text] = self.pricing.level(text, self.decimals, self.coin)
            else:
                self._levels[text] = _bounded(text, "level", 0, HIGHEST_LEVEL)
        return self._levels[text]


def _name(text: str, what: str = "name") -> str:
    name = " ".join(text.split())
    if not name:
        raise Unusable("it has no name")
    if len(name) > limits.NAME_LENGTH:
        raise Unusable(f"the {what} is longer than {limits.NAME_LENGTH} characters")
    return unicodedata.normalize("NFC", name)


def _bounded(text: str, what: str, lowest: int, highest: int) -> int:
    number = whole_number(text, what)
    if not lowest <= number <= highest:
        raise Unusable(f"the {what} {number} is not from {lowest} to {highest}")
    return number
