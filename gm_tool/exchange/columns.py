"""What the columns of each list are, going by what they hold."""

import re
from collections.abc import Callable
from itertools import groupby, pairwise

from gm_tool.exchange.headings import hint, plain
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import amounts_in

# A type is another game's category: it sorts new goods, as a heading does, but moves nothing of ours.
ROLES = ("name", "price", "level", "difficulty", "category", "type", "notes", "lasts", "hidden", "written")
_SPELLED_OUT = re.compile(r"[^\W\d]{4}|[a-z]{2}|[^\x00-\u2e7f]")  # as the codes “P” and “SMG” are not
_KEY = re.compile(r"_|://|\?\w+=|^[a-z\d]+-[a-z\d]+-")  # what a program knows a thing by


def recognise(layout: Layout) -> None:
    _Columns(layout).give_roles()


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
        self._give_type()

    def _give_cost(self) -> None:
        layout, headed, head = self._layout, self._headed, self._layout.header.at
        priced = [at for at in headed("price") if any(map(amounts_in, layout.values(at)))]
        priced = priced or headed("coin currency", "numbers", "money")[:1]
        # A “Price” stands for a “Resale price” beside it, and a “Cost” for a “Cost in pence”.
        words = {at: set(plain(head(at)).split()) for at in priced}
        priced = [at for at in priced if all(words[at] <= other for other in words.values())] or priced
        dots = headed("level price" if priced else "level price none", "dots")
        self._give("level", self._holding("level", r"(?m)^\W?\d|[•●★]") or dots)
        if priced and layout.kinds[priced[0]] == "numbers":
            priced += headed("none", "money")  # an "Upkeep cost" may stand beside the price
        elif not priced and "level" not in layout.columns:
            # Plain numbers, or a unit that may be a weight, are prices only where no other column could be.
            layout.maybe = headed("none", "numbers", "amounts")
            full = [at for at in headed("none", "amounts") if layout.is_full(at)]
            sure = full or not (layout.header.cells or headed("none", "figures"))
            priced = headed("none", "money") or (layout.maybe if sure else [])
        self._give("price", [] if priced[1:] else priced)
        layout.maybe = priced or layout.maybe

    def _give_name(self) -> None:
        """Names seldom repeat. A "Type" or a "Description" serves only where nothing comes before it."""
        layout = self._layout
        calibres = self._holding("none goods", r"(?m)^[.+]\d+ ?[^\W\d]")  # “.44 Magnum” is no sum
        models = self._holding("goods", r"(?m)^[^\W\d]+\d")  # nor is “P90”
        wordy = self._headed("none goods type notes currency", "words")
        wordy = sorted({*wordy, 0}) if 0 in calibres + models else wordy
        variety = {at: _variety(layout.values(at)) for at in wordy}
        varied = [at for at in wordy if variety[at] >= 0.6 * max(0.8, *variety.values())]
        goods = [at for at in varied if self._hints[at] == "goods"]
        first = [at for at in varied if self._hints[at] == "none" or (at == 0 and variety[at] == 1)]
        first.sort(key=self._is_unlike_names)
        headed = self._holding("name", r"[^\d\n]")
        self._give("name", headed or goods or first or varied or self._headed("name") or self._lettered())

    def _is_unlike_names(self, at: int) -> tuple[bool, bool]:
        return _mostly(_KEY.search, self._layout.values(at)), at > 0 and not self._layout.header.at(at)

    def _lettered(self) -> list[int]:
        """Beside a price, and with no words anywhere, “20 arrows” will do for a name."""
        layout = self._layout
        priced = "price" in layout.columns or any(self._hints[at] == "price" for at in layout.maybe)
        found = self._holding("none goods level", r"[^\W\d]") if priced and not layout.numbered else []
        varied = [at for at in found if layout.kinds[at] != "money" and _variety(layout.values(at)) > 0.7]
        return [0] if 0 in found else varied

    def _give_type(self) -> None:
        """Not by codes, figures or kinds of damage. With no title, any column that groups rows will do."""
        layout = self._layout
        stats = self._holding("none type", r"(?i)piercing|slashing|\d\.\d")
        others = (at for at in self._headed("none type") if at not in stats)
        apt = [at for at in others if _mostly(_SPELLED_OUT.search, layout.values(at))]
        typed = [] if self._headed("damage") else [at for at in apt if self._hints[at] == "type"]
        self._give("type" if "price" in layout.columns else "category", typed)
        if not (layout.title or "category" in layout.columns):
            self._give("type", list(filter(self._groups_rows, apt)))

    def _groups_rows(self, column: int) -> bool:
        """Each of its few words fills one run of rows."""
        runs = [text for text, _ in groupby(self._layout.filled_down(column))]
        few = 2 < len(runs) == len(set(runs)) <= len(self._layout.body) / 2
        return few and self._layout.kinds[column] == "words" and all(0 < len(text) < 60 for text in runs)

    def _starts_with_a_die(self) -> bool:
        """Most faces, or ranges of them, follow the one before. So may levels and prices that say so."""
        if self._layout.kinds[:1] != ["numbers"] or self._hints[0] in ("price", "coin", "level"):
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


def _variety(values: list[str]) -> float:
    return len(set(values)) / len(values)


def _mostly(test: Callable[[str], object], values: list[str]) -> bool:
    return sum(bool(test(text[:200])) for text in values) * 2 > len(values)
