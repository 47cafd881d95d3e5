"""Which lines the chart lists, and in what order."""

from collections.abc import Callable
from typing import Any

from gm_tool.model.records import Cost, LocalPrice
from gm_tool.search import fold
from gm_tool.views.verdicts import Judge
from gm_tool.wealth import pack
from gm_tool.wealth.chart import lasts_of
from gm_tool.wealth.lasts import lasts_in_words
from gm_tool.wealth.places import Market
from resources_ui.session import Session

HIDDEN = "\0hidden"  # no category can be called this


class Shelf:
    """The lines of the market that is on show, worked out again only when they have changed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.market: Market | None = None
        self.lines: list[Cost] = []
        self._made_from: tuple[object, ...] = (None, None, None)
        self._packed: list[Cost] = []

    def catch_up(self) -> bool:
        """Returns whether the lines have changed."""
        session = self.session
        market = session.market if session.opened else None
        place = market.place if market else None
        made_from = session.chart, market and market.campaign.table(LocalPrice), place
        if all(new is old for new, old in zip(made_from, self._made_from, strict=True)):
            return False
        self._made_from, self.market = made_from, market
        self.lines = market.lines(session.chart) if market and place else session.chart
        return True

    def lacks(self, cost: Cost) -> bool:
        return bool(self.market and self.market.lacks(cost))

    def matches(self, query: str, category: str | None) -> list[Cost]:
        """Best first."""
        wanted = category == HIDDEN
        if query.strip():
            found = [each for each in self._found(query) if each[1].hidden == wanted]
            hidden = (cost for cost in self.lines if cost.hidden)
            self._packed = [] if wanted else pack.offered(query, found, hidden)
            costs = [*self._packed, *(cost for _, cost in found)]
        else:
            costs = [cost for cost in self.lines if cost.hidden == wanted]
        return costs if category in (None, HIDDEN) else [cost for cost in costs if cost.category == category]

    def aside(self, cost: Cost) -> str:
        lasts = lasts_of(cost)
        remarks = [
            pack.MARK * (not cost.id and cost in self._packed),
            self.market.remark(cost) if self.market else "",
            "" if lasts in ("kept", "used up") else f"lasts {lasts_in_words(lasts)}",
            cost.price,
            cost.notes,
        ]
        return " · ".join(filter(None, remarks))

    def _found(self, query: str) -> list[tuple[int, Cost]]:
        found, market = self.session.chart_index.ranked(query), self.market
        if market is None:
            return found
        sold, prices = (None, market.place and market.place.id), market.prices
        return [
            (distance, market.priced(cost) if cost.id in prices else cost)
            for distance, cost in found
            if cost.market in sold
        ]


def sort_key(column: int, judge: Judge) -> Callable[[Cost], Any]:
    """Épée stands with the E's. Lines that tie keep their order."""
    keys: tuple[Callable[[Cost], Any], ...] = (
        lambda cost: fold(cost.name),
        lambda cost: fold(cost.category),
        lambda cost: cost.level,
        lambda cost: cost.difficulty,
        judge.ease,
    )
    return keys[column]
