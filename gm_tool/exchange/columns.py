"""What the columns of each list are, going by what they hold, and which tables are no lists of goods."""

import re
from itertools import pairwise

from gm_tool import limits
from gm_tool.exchange.headings import A_COIN, hint, plain, unit_in
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import amounts_in

# A type is another game's category: it sorts new goods, as a heading does, but moves nothing of ours.
ROLES = ("name", "price", "level", "difficulty", "category", "type", "notes", "lasts", "hidden", "written")


def recognise(layouts: list[Layout]) -> None:
    for layout in layouts:
        _Columns(layout).give_roles()
    lists = [(it, it.title, it.header.at(it.columns.get("name"))) for it in layouts if it.is_complete]
    # Lists under one heading may each say what they hold above their names.
    for layout, title, kind in lists:
        if kind and not hint(kind) and any(its == title and other != kind for _, its, other in lists):
            layout.title = kind[: limits.NAME_LENGTH]


def leave_out_unpriced(layouts: list[Layout]) -> None:
    """Tables that say they hold prices speak for the list: others must share their heading or their coins."""
    priced = [(it, it.columns["price"]) for it in layouts if it.is_complete and "price" in it.columns]
    sure = [(it, at) for it, at in priced if it.chosen or hint(it.heading(at)) or it.kinds[at] == "money"]
    signs = set().union(*(_signs(it, at) for it, at in sure))
    for layout in layouts:
        judged = sure and layout.header.cells and not layout.chosen
        likely = [
            at
            for at in layout.maybe
            if not judged
            or hint(layout.heading(at))
            or layout.kinds[at] == "money"
            or _signs(layout, at) & signs
        ]
        layout.maybe = likely or layout.maybe
        if judged and len(likely) == 1:
            layout.assign(likely[0], "price")
        # A rule book has levels of many things, so those of goods stand under a heading such as "Item".
        ours = layout.is_complete and (
            not judged
            or layout.grid
            or ("level" in layout.columns and "name" in map(hint, layout.header.cells))
        )
        if not (layout.left_out or ours or (likely and "name" in layout.columns)):
            layout.left_out = "a die table" if layout.numbered else "no names with prices"


def _signs(layout: Layout, column: int) -> set[str]:
    coins = {amount.coin for text in layout.values(column) for amount in amounts_in(text)}
    return {*coins, unit_in(heading := layout.header.at(column)), plain(heading)} - {""}


class _Columns:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._hints = {at: hint(layout.header.at(at)) or "none" for at in layout.span}

    def give_roles(self) -> None:
        layout = self._layout
        if layout.grid and min(layout.grid):
            self._give("level", [min(layout.grid) - 1])
            return
        if self._starts_with_a_die():
            layout.numbered = True
            self._hints = {
                at: it
                for at, it in self._hints.items()
                if at and (layout.header.cells or not layout.span[3:])
            }
        self._give_cost()
        self._give_name()
        for role in ("category", "notes", "lasts", "hidden", "written"):
            self._give(role, self._headed(role))
        # Another game's difficulties run higher than ours, and its types are kinds of damage.
        theirs = self._holding("difficulty", r"9|[1-9]\d|[^\W\d]") if "price" in layout.columns else []
        self._give("difficulty", [at for at in self._headed("difficulty") if at not in theirs])
        if not (self._headed("damage") or self._holding("type", "(?i)piercing|slashing")):
            role = "type" if "price" in layout.columns else "category"
            self._give(role, [at for at in self._headed("type") if _spelled_out(layout.values(at))])
        if layout.columns.get("name") == 0 and self._lists_coins():
            layout.left_out = "a table of coins"
        prices = layout.values(layout.columns["price"]) if "price" in layout.columns else []
        if {"+", "-"} <= {price[0].replace("−", "-") for price in prices if price[1:2].isdigit()}:
            layout.left_out = "a table of modifiers"

    def _give_cost(self) -> None:
        layout, headed = self._layout, self._headed
        priced = [at for at in headed("price") if any(map(amounts_in, layout.values(at)))]
        priced = priced or headed("coin", "numbers", "money")[:1]
        dots = headed("level price" if priced else "level price none", "dots")
        self._give("level", self._holding("level", r"(?m)^\W?\d|[•●★]") or dots)
        if priced and layout.kinds[priced[0]] == "numbers":
            priced += headed("none", "money")  # an "XP cost" may stand beside the price
        elif not priced and "level" not in layout.columns:
            # Plain numbers, or a unit that may be a weight, are prices only where no other column could be.
            layout.maybe = headed("none", "numbers", "amounts")
            sure = headed("none", "amounts") or not (layout.header.cells or headed("none", "figures"))
            priced = headed("none", "money") or (layout.maybe if sure else [])
        self._give("price", [] if priced[1:] else priced)
        layout.maybe = priced or layout.maybe

    def _give_name(self) -> None:
        """Names seldom repeat. A "Type" or a "Description" serves only where nothing comes before it."""
        wordy = {at: self._layout.values(at) for at in self._headed("none type notes currency", "words")}
        variety = {at: len(set(values)) / len(values) for at, values in wordy.items()}
        varied = [at for at in variety if variety[at] >= 0.6 * max(0.8, *variety.values())]
        first = [at for at in varied if self._hints[at] == "none" or (at == 0 and variety[at] == 1)]
        self._give("name", self._holding("name", r"[^\d\n]") or first or varied or self._headed("name"))

    def _lists_coins(self) -> bool:
        """By its heading, by its names, or as a table of rates, where each coin is worth one of itself."""
        names, body = self._layout.values(0), self._layout.body
        coins = [name for name in names if re.search(rf"\b({A_COIN}|[csegp]p)\b", plain(name))]
        rates = len(body) > 2 and all(row.at(at) == "1" for at, row in enumerate(body, start=1))
        return self._hints[0] == "currency" or len(coins) > max(1, len(names) * 0.7) or rates

    def _starts_with_a_die(self) -> bool:
        """Its faces rise row by row. So may the levels of a short list, and prices that say what they are."""
        faces = [int(it[0]) for text in self._layout.values(0) if (it := re.match(r"0?[1-9]\d{0,4}", text))]
        enough = self._hints[0] not in ("price", "coin") and len(faces) > (
            6 if self._hints[0] == "level" else 1
        )
        return self._layout.kinds[0] == "numbers" and enough and all(a < b for a, b in pairwise(faces))

    def _headed(self, hints: str, *kinds: str) -> list[int]:
        """The columns with no role yet whose heading gives one of these hints."""
        free = (
            at
            for at, its in self._hints.items()
            if its in hints.split() and at not in self._layout.columns.values()
        )
        return [at for at in free if not kinds or self._layout.kinds[at] in kinds]

    def _holding(self, hints: str, pattern: str) -> list[int]:
        return [at for at in self._headed(hints) if re.search(pattern, "\n".join(self._layout.values(at)))]

    def _give(self, role: str, candidates: list[int]) -> None:
        if candidates and role not in self._layout.columns:
            self._layout.assign(candidates[0], role)


def _spelled_out(values: list[str]) -> bool:
    """Rather than codes, such as “P” and “SMG”."""
    return sum(bool(re.search(r"[^\W\d]{4}|[a-z]{2}|[^\x00-\u2e7f]", it)) for it in values) * 2 > len(values)
