"""Places with markets of their own: their goods, their prices, and what they lack."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost, LocalPrice, Place, Stunt
from gm_tool.search import fold
from gm_tool.wealth.chart import chart_of, cheapest_first, lasts_of, rewrite, told
from gm_tool.wealth.events import ChangedChart
from gm_tool.words import a_few


def places_of(campaign: Campaign) -> list[Place]:
    return sorted(campaign.all(Place), key=lambda place: fold(place.name))


def place_called(campaign: Campaign, name: str) -> Place | None:
    key = fold(name.strip())
    return next((place for place in campaign.all(Place) if fold(place.name) == key), None)


def unfounded(campaign: Campaign) -> Place | None:
    """Where the party is, if that has no market yet."""
    name = campaign.scene.place
    return Place(name=name) if name.strip() and not place_called(campaign, name) else None


def known_place(campaign: Campaign, name: str) -> Place:
    if place := place_called(campaign, name):
        return place
    known = a_few((place.name for place in places_of(campaign)), 8) or "none yet"
    raise Refusal(f"No place is called “{name}”. The campaign has {known}.")


def _prices_in(campaign: Campaign, place: Place) -> dict[int, LocalPrice]:
    return {price.line: price for price in campaign.all(LocalPrice) if price.market == place.id}


class Market:
    """The chart as it stands in one place. With no place, it is the usual one."""

    # One repaint asks many times. Only a draft writes to a table, and the rules below ask `_prices_in`.
    _last_asked: ClassVar[tuple[object, int, dict[int, LocalPrice]] | None] = None

    def __init__(self, campaign: Campaign, place: Place | None = None) -> None:
        self.campaign, self.place = campaign, place

    @classmethod
    def here(cls, campaign: Campaign) -> "Market":
        return cls(campaign, place_called(campaign, campaign.scene.place))

    @cached_property
    def prices(self) -> dict[int, LocalPrice]:
        """By line."""
        if (place := self.place) is None:
            return {}
        table, last = self.campaign.table(LocalPrice), Market._last_asked
        if last is None or last[0] is not table or last[1] != place.id:
            last = Market._last_asked = table, place.id, _prices_in(self.campaign, place)
        return last[2]

    def usual(self, cost: Cost) -> Cost:
        return self.campaign.table(Cost).get(cost.id, cost)

    def priced(self, cost: Cost) -> Cost:
        """A line at this place's price. What is made up keeps its own."""
        usual = self.usual(cost)
        if (local := self.prices.get(cost.id)) is None:
            return usual
        return replace(
            usual,
            level=usual.level if local.level is None else local.level,
            difficulty=usual.difficulty if local.difficulty is None else local.difficulty,
            lasts=lasts_of(usual),
        )

    def lacks(self, cost: Cost) -> bool:
        if cost.market is not None:
            return self.place is None or cost.market != self.place.id
        return cost.id in self.prices and self.prices[cost.id].lacking

    def obstacle(self, cost: Cost) -> str:
        """Names no place, since players read what the GM has allowed."""
        return f"{cost.name} is not sold here." * self.lacks(cost)

    def own_goods(self) -> list[Cost]:
        place = self.place
        return [cost for cost in self.campaign.all(Cost) if cost.market == place.id] if place else []

    def lines(self, usual: Iterable[Cost] | None = None) -> list[Cost]:
        """Cheapest first, with those that are hidden or lacking. Having the `usual` chart halves the work."""
        usual, prices = chart_of(self.campaign, with_hidden=True) if usual is None else usual, self.prices
        return cheapest_first(
            [self.priced(cost) if cost.id in prices else cost for cost in usual] + self.own_goods()
        )

    def on_sale(self) -> list[Cost]:
        return [cost for cost in self.lines() if not cost.hidden and not self.lacks(cost)]

    def remark(self, cost: Cost) -> str:
        """What sets a line apart here."""
        if cost.market is not None:
            return "a local ware"
        usual = self.usual(cost)
        differing = [
            f"{what} {old}"
            for what, old, new in (
                ("level", usual.level, cost.level),
                ("difficulty", usual.difficulty, cost.difficulty),
            )
            if old != new
        ]
        return f"usually {', '.join(differing)}" * bool(differing)


def save_place(campaign: Campaign, place: Place) -> Draft:
    draft = Draft(campaign, reversible=False)
    store_place(draft, place)
    return told(draft, ChangedChart("described place" if place.id else "added place", place=place.name))


def store_place(draft: Draft, place: Place) -> Place:
    campaign = draft.campaign
    if not place.name.strip():
        raise Refusal("Give the place a name.")
    if (other := place_called(campaign, place.name)) and other.id != place.id:
        raise Refusal(f"There is a place called {other.name} already. Choose another name.")
    if not place.id:
        if len(campaign.table(Place)) >= limits.PLACES:
            raise Refusal(f"A campaign has at most {limits.PLACES} places. Remove one first.")
        return draft.add(place)
    if (was := draft.now(place).name) != place.name:
        # The party and Bargain Hunter know a place by its name.
        if fold(campaign.scene.place) == fold(was):
            draft.put(replace(campaign.scene, place=place.name))
        for stunt in [each for each in campaign.all(Stunt) if fold(each.place) == fold(was)]:
            draft.put(replace(stunt, place=place.name))
    return draft.put(place)


def remove_place(campaign: Campaign, place: Place) -> Draft:
    """With its goods and its prices."""
    draft = Draft(campaign, reversible=False)
    for price in _prices_in(campaign, place).values():
        draft.remove(price)
    rewrite(draft, remove=Market(campaign, place).own_goods())
    draft.remove(place)
    return told(draft, ChangedChart("removed place", place=place.name))


def stock(draft: Draft, place: Place, sold: Iterable[Cost] = (), lacking: Iterable[Cost] = ()) -> None:
    """A line of the chart takes only its price from what is `sold`. Anything else is the place's own."""
    prices, own, gone = _prices_in(draft.campaign, place), [], []
    for lacks, costs in ((False, sold), (True, lacking)):
        for cost in costs:
            if cost.id and cost.market is None:
                _set_price(draft, prices.get(cost.id), place, cost, lacks)
            elif lacks:
                gone.append(cost)
            else:
                own.append(replace(cost, market=place.id))
    rewrite(draft, own, gone)


def _set_price(draft: Draft, old: LocalPrice | None, place: Place, cost: Cost, lacking: bool) -> None:
    usual = draft.now(cost)
    level = None if cost.level == usual.level else cost.level
    difficulty = None if cost.difficulty == usual.difficulty else cost.difficulty
    new = LocalPrice(market=place.id, line=cost.id, level=level, difficulty=difficulty, lacking=lacking)
    if new == LocalPrice(market=place.id, line=cost.id):
        if old:
            draft.remove(old)
    elif old:
        draft.put(replace(new, id=old.id))
    else:
        draft.add(new)


def set_price(campaign: Campaign, place: Place, cost: Cost, *, lacking: bool = False) -> Draft:
    """What one line costs in a place, or that it is not sold there. A place with no id is new."""
    draft = Draft(campaign, reversible=False)
    place = draft.now(place) if place.id else store_place(draft, place)
    stock(draft, place, [cost] * (not lacking), [cost] * lacking)
    return told(draft, ChangedChart("withdrew" if lacking else "priced", cost.name, place=place.name))
