"""What the columns of each list are, going by what they hold."""

import re
from itertools import groupby, pairwise

from gm_tool import limits
from gm_tool.exchange.headings import hint, plain, speaks_of_prices
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import amounts_in

# A type is another game's category: it sorts new goods, as a heading does, but moves nothing of ours.
ROLES = ("name", "price", "level", "difficulty", "category", "type", "notes", "lasts", "hidden", "written")
# A column of what a program knows things by: “gear-oar”, “short_sword” or an address.
_KEYS = re.compile(r"(?:[a-z\d]+[-./:]\S+\n)+|(?=(?s:.*)_)[a-z\d_\n-]+|(?:\S*(?://|\?\w+=)\S+\n)+")


def recognise(layouts: list[Layout]) -> None:
    for layout in layouts:
        _Columns(layout).give_roles()
    lists = [(it, it.title, it.header.at(it.columns.get("name"))) for it in layouts if it.is_complete]
    # Lists under one heading may each say what they hold above their names.
    for layout, title, kind in lists:
        differs = any(its == title and other != kind for _, its, other in lists)
        if kind and differs and hint(kind) in ("", "goods"):
            layout.title = kind[: limits.NAME_LENGTH]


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
        priced = priced or headed("coin", "numbers", "money")[:1]
        # “Price” says more than “Resale price”, and “Cost” than “Cost in pence”, beside it.
        priced = [
            at for at in priced if " " not in (it := plain(head(at))) and speaks_of_prices(it)
        ] or priced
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
        layout = self._layout
        wordy = self._headed("none goods type notes currency level", "words")
        wordy = [at for at in wordy if not _KEYS.fullmatch("\n".join([*layout.values(at), ""]))] or wordy
        # “.44 Magnum” and “1 kg of salt” look like sums, but of a new coin each time.
        lettered = self._holding("none goods", r"[^\W\d]") if "price" in layout.columns else []
        if 0 in lettered and len(layout.coins(0)) > 1:
            wordy = sorted({0, *wordy})
        wordy = wordy or lettered[:1] * (not layout.numbered)
        variety = {at: len(set(values := layout.values(at))) / len(values) for at in wordy}
        varied = [at for at in wordy if variety[at] >= 0.6 * max(0.8, *variety.values())]
        goods = [at for at in varied if self._hints[at] == "goods"]
        first = [at for at in varied if self._hints[at] == "none" or (at == 0 and variety[at] == 1)]
        headed = self._holding("name", r"[^\d\n]")
        self._give("name", headed or goods or first or varied or self._headed("name"))

    def _give_type(self) -> None:
        """Not by codes, nor by kinds of damage. With no title, any column that groups the rows will do."""
        layout = self._layout
        typed = [] if self._headed("damage") else self._headed("type")
        if not (layout.title or "category" in layout.columns):
            typed += filter(self._groups_rows, self._headed("none type", "words"))
        hurts = self._holding("none type", "(?i)piercing|slashing")
        role = "type" if "price" in layout.columns or not self._headed("type") else "category"
        self._give(role, [at for at in typed if at not in hurts and _spelled_out(layout.values(at))])

    def _groups_rows(self, column: int) -> bool:
        """Each of its few words holds for one run of rows, and is repeated or else written once."""
        cells = [row.at(column) for row in self._layout.body]
        runs = [text for text, _ in groupby(filter(None, cells))]
        return 1 < len(runs) == len(set(runs)) <= len(cells) / 2 and all(
            0 < len(it) < 60 for it in cells[:1] + runs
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


def _spelled_out(values: list[str]) -> bool:
    """Rather than codes, such as “P” and “SMG”."""
    return sum(bool(re.search(r"[^\W\d]{4}|[a-z]{2}|[^\x00-\u2e7f]", it)) for it in values) * 2 > len(values)
