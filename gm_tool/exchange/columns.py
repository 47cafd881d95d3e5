"""What the columns of each list are, going by what they hold, and which tables are no lists of goods."""

import re
from itertools import groupby, pairwise

from gm_tool import limits
from gm_tool.exchange.headings import hint, plain, unit_in
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import amounts_in

# A type is another game's category: it sorts new goods, as a heading does, but moves nothing of ours.
ROLES = ("name", "price", "level", "difficulty", "category", "type", "notes", "lasts", "hidden", "written")
_KEY = re.compile(r"[a-z\d]+(?:[-_./:]+[a-z\d]+)+")  # by which a program knows a thing


def recognise(layouts: list[Layout]) -> None:
    for layout in layouts:
        _Columns(layout).give_roles()
    lists = [(it, it.title, it.header.at(it.columns.get("name"))) for it in layouts if it.is_complete]
    # Lists under one heading may each say what they hold above their names.
    for layout, title, kind in lists:
        differs = any(its == title and other != kind for _, its, other in lists)
        if kind and differs and hint(kind) in ("", "goods"):
            layout.title = kind[: limits.NAME_LENGTH]


def leave_out_unpriced(layouts: list[Layout]) -> None:
    """Tables that say they hold prices speak for the list, since a rule book has numbers of many things."""
    priced = [(it, it.columns["price"]) for it in layouts if it.is_complete and "price" in it.columns]
    signs = [_signs(it, at) for it, at in priced if it.chosen or _says_price(it, at)]
    shared = set().union(*signs)
    for layout in (each for each in layouts if not each.left_out):
        if not (layout.is_complete or (layout.maybe and "name" in layout.columns)):
            layout.left_out = "a die table" if layout.numbered else "no names with prices"
        elif signs and layout.header.cells and not (layout.chosen or _sells(layout, shared)):
            layout.left_out = "its numbers are unlike the list's prices"


def _says_price(layout: Layout, column: int) -> bool:
    return bool(hint(layout.heading(column))) or layout.kinds[column] == "money"


def _sells(layout: Layout, signs: set[str]) -> bool:
    """It shares a heading or a coin with the prices, or its levels are of goods or of Resources."""
    of_goods = any(hint(it) in ("name", "goods") or "resource" in plain(it) for it in layout.header.cells)
    priced = any(_says_price(layout, at) or _signs(layout, at) & signs for at in layout.maybe)
    return priced or bool(layout.grid) or ("level" in layout.columns and of_goods)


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
            # With no header, a wide table is several die tables side by side.
            unread = layout.span if layout.span[3:] and not layout.header.cells else [0]
            self._hints |= dict.fromkeys(unread, "die")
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
        if not (layout.title or layout.columns.keys() & {"category", "type"}):
            self._give("type", [at for at in self._headed("none type", "words") if self._groups_rows(at)])
        if self._lists_coins():
            layout.left_out = "a table of coins"
        elif "price" in layout.columns and _are_modifiers(layout.values(layout.columns["price"])):
            layout.left_out = "a table of modifiers"

    def _give_cost(self) -> None:
        layout, headed = self._layout, self._headed
        priced = [at for at in headed("price") if any(map(amounts_in, layout.values(at)))]
        priced = priced or headed("coin", "numbers", "money")[:1]
        # “Price” says more than “Resale price”, and “Cost” than “Cost in pence”, beside it.
        bare = [at for at in priced if layout.stem(at) == plain(layout.header.at(at))]
        priced = bare or priced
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
        wordy = self._headed("none goods type notes currency", "words")
        wordy = [at for at in wordy if not all(map(_KEY.fullmatch, self._layout.values(at)))] or wordy
        variety = {at: len(set(values := self._layout.values(at))) / len(values) for at in wordy}
        varied = [at for at in wordy if variety[at] >= 0.6 * max(0.8, *variety.values())]
        goods = [at for at in varied if self._hints[at] == "goods"]
        first = [at for at in varied if self._hints[at] == "none" or (at == 0 and variety[at] == 1)]
        headed = self._holding("name", r"[^\d\n]")
        odd = self._holding("none goods", r"[^\W\d]") if self._layout.columns.get("price") else []  # “+1 HP”
        self._give("name", headed or goods or first or varied or self._headed("name") or [0] * (0 in odd))

    def _groups_rows(self, column: int) -> bool:
        """Each of its few words holds for one run of rows, and is repeated or else written once."""
        runs = [text for text, _ in groupby(filter(None, (row.at(column) for row in self._layout.body)))]
        few = 1 < len(runs) == len(set(runs)) <= len(self._layout.body) / 2
        return (
            few and bool(self._layout.body[0].at(column)) and _spelled_out(runs) and "\n" not in "".join(runs)
        )

    def _lists_coins(self) -> bool:
        """By its heading, or as a table of rates, where each coin is worth one of itself."""
        ones = [row.at(at) == "1" for at, row in enumerate(self._layout.body, start=1)]
        titled = hint(self._layout.title) == "currency" and len(ones) < 7
        return (
            titled
            or self._hints.get(self._layout.columns.get("name", -1)) == "currency"
            or (len(ones) > 1 and all(ones))
        )

    def _starts_with_a_die(self) -> bool:
        """Most faces, or ranges of them, follow the one before. So may levels and prices that say so."""
        if self._layout.kinds[0] != "numbers" or self._hints[0] in ("price", "coin", "level"):
            return False
        faces = [re.findall(r"[1-9]\d{0,4}", text) for text in self._layout.values(0)]
        steps = [int(after[0]) - int(before[-1]) for before, after in pairwise(filter(None, faces))]
        return steps.count(1) * 2 > len(steps)

    def _headed(self, hints: str, *kinds: str) -> list[int]:
        """The columns with no role yet whose heading gives one of these hints."""
        hinted = (at for at, its in self._hints.items() if its in hints.split())
        free = (at for at in hinted if at not in self._layout.columns.values())
        return [at for at in free if not kinds or self._layout.kinds[at] in kinds]

    def _holding(self, hints: str, pattern: str) -> list[int]:
        return [at for at in self._headed(hints) if re.search(pattern, "\n".join(self._layout.values(at)))]

    def _give(self, role: str, candidates: list[int]) -> None:
        if candidates and role not in self._layout.columns:
            self._layout.assign(candidates[0], role)


def _are_modifiers(prices: list[str]) -> bool:
    signs = [price[0].replace("−", "-") for price in prices if re.match(r"[-−+]\d|0$", price)]
    return {"+", "-"} <= set(signs) and len(signs) * 2 > len(prices)


def _spelled_out(values: list[str]) -> bool:
    """Rather than codes, such as “P” and “SMG”."""
    return sum(bool(re.search(r"[^\W\d]{4}|[a-z]{2}|[^\x00-\u2e7f]", it)) for it in values) * 2 > len(values)
