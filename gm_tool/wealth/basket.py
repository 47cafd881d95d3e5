"""Purchases that are settled together, as one entry: several things, several buyers, or both."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft, together
from gm_tool.model.records import Cost
from gm_tool.wealth import buying
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.open_rolls import OpenRolls, less_invokes
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.routes import Route, open_routes
from gm_tool.wealth.shopping import how_it_pays

Stage = Literal["ready", "to roll", "waiting", "left out", "stuck"]


@dataclass(eq=False)
class Pick:
    """One purchase in a basket, with what the table has said of it."""

    purchase: Purchase
    route: Route | Literal["best", "leave out"] = "best"
    roll: Roll | None = None
    walks_away: bool = False
    place: str = ""  # where it was put in the basket
    # From here on, as the basket last rehearsed it.
    stage: Stage = "ready"
    words: str = ""  # its consequence, or what holds it up
    if_left: str = ""  # the consequence of walking away
    paid_with: str = ""  # nothing, for the buyer's own purse
    ways: list[tuple[str, Route]] = field(default_factory=list)  # in words; any that is closed comes last
    obstacle: str = ""

    @classmethod
    def of(cls, purchase: Purchase, route_chosen: bool = False) -> "Pick":
        if purchase.route.way == "loan":
            raise Refusal("A purchase on a new loan cannot go in a basket. Buy it by itself.")
        return cls(purchase, purchase.route if route_chosen else "best")

    def as_of(self, campaign: Campaign) -> "Pick":
        """A copy at the price where the party is. Haggling lapses with a move or a new asking price."""
        purchase = self.purchase
        line = campaign.table(Cost).get(purchase.item.id)
        usual = buying.usual_purchase(campaign, purchase.buyer, line or purchase.item)
        moved = self.place != campaign.scene.place
        if line and (moved or usual.list_price != purchase.list_price):
            purchase = replace(purchase, item=usual.item, asked=usual.asked)
        return replace(self, purchase=replace(purchase, bargain=usual.bargain) if moved else purchase)

    def shares_with(self, other: "Pick") -> bool:
        mine, theirs = self.purchase, other.purchase
        return mine.buyer == theirs.buyer or mine.route.purse == theirs.route.purse


class Basket:
    """Each pick is bought on the result of those before it, so what takes no roll goes first."""

    def __init__(
        self, campaign: Campaign, picks: Iterable[Pick], elsewhere: OpenRolls | None = None, note: str = ""
    ) -> None:
        self.campaign, self.picks, self._note = campaign, list(picks), note
        self._elsewhere = OpenRolls() if elsewhere is None else elsewhere
        refuse_unless_they_fit([pick.purchase for pick in self.picks])
        self.picks.sort(key=self._takes_a_roll)
        self.rehearse()

    @classmethod
    def of(
        cls, campaign: Campaign, purchases: Iterable[Purchase], elsewhere: OpenRolls | None = None
    ) -> "Basket":
        return cls(campaign, map(Pick, purchases), elsewhere)

    def at(self, *stages: Stage) -> list[Pick]:
        return [pick for pick in self.picks if pick.stage in stages]

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to roll or to choose."""
        return all(pick.stage == "ready" and pick.purchase.is_plain(self.campaign) for pick in self.picks)

    def is_locked(self, pick: Pick) -> bool:
        """Later dice were rolled on what came of this one."""
        return any(each.roll and each.shares_with(pick) for each in self.picks[self.picks.index(pick) + 1 :])

    def left_for(self, pick: Pick) -> Campaign:
        """Without the invokes that any other roll counts on."""
        rolls = [(each.purchase, each.roll) for each in self.picks if each.roll and each is not pick]
        return less_invokes(self._elsewhere.left_for(self.campaign, None), rolls)

    def roll_the_rest(self, rng: Random) -> None:
        """Never dice that are showing, and not yet those that wait for another's outcome."""
        for pick in self.at("to roll"):
            pick.roll = Roll(FateDice.rolled(rng))
        self.rehearse()

    def rehearse(self) -> None:
        """Call it after any change to a pick."""
        self._draft, unsettled = Draft(self.campaign, note=self._note), list[Pick]()
        for pick in self.picks:
            try:
                self._rehearse(pick, unsettled)
            except Refusal as refusal:
                pick.stage, pick.words = "stuck", str(refusal)
            if pick.stage in ("to roll", "waiting", "stuck"):
                unsettled.append(pick)

    @property
    def so_far(self) -> Draft:
        """Of the picks that are ready."""
        return self._draft

    def draft(self) -> Draft:
        for pick in self.at("stuck", "to roll", "waiting"):
            raise Refusal(
                pick.words
                if pick.stage == "stuck"
                else f"{pick.purchase.name} takes a spending roll. Roll it, or leave it out."
            )
        if not self.at("ready"):
            raise Refusal("Everything is left out. Put something back in, or cancel.")
        return self._draft

    def discard(self, campaign: Campaign) -> Draft:
        """Logs the dice that were seen."""
        rolled = ((pick.purchase, pick.roll) for pick in self.picks if pick.roll)
        return together(campaign, [partial(buying.discard, purchase=one, roll=roll) for one, roll in rolled])

    def _takes_a_roll(self, pick: Pick) -> bool:
        self.campaign.character(pick.purchase.buyer)  # refuses one who has been undone since
        best = buying.by_best_route(self.campaign, pick.purchase, self._elsewhere.purses)
        route = pick.route if isinstance(pick.route, Route) else best.route
        return route.rolls(self.campaign, best.level)

    def _rehearse(self, pick: Pick, unsettled: list[Pick]) -> None:
        campaign = self._draft.campaign
        if pick.roll is None and (why := self._find_route(campaign, pick)) is not None:
            pick.stage, pick.words, pick.obstacle = "left out", why, ""
            return
        purchase = pick.purchase
        pick.obstacle = purchase.obstacle(campaign)
        earlier = next((each.purchase for each in unsettled if each.shares_with(pick)), None)
        if earlier and pick.roll is None:
            whose = campaign.character(earlier.buyer).name
            pick.stage, pick.words = "waiting", f"After {whose}’s roll for {earlier.name}"
        elif pick.roll is None and purchase.challenge(campaign):
            pick.stage, pick.words = "to roll", ""
        else:
            if pick.roll:
                # The draft's own campaign would hand out ids that the earlier picks have taken.
                apart = campaign.resuming_at(campaign.next_id)
                pick.if_left = buying.decline(apart, purchase, pick.roll).consequence
            bought = not (pick.walks_away and pick.roll)
            pick.words = buying.settle_into(self._draft, purchase, pick.roll, bought=bought)
            pick.stage = "ready"

    def _find_route(self, campaign: Campaign, pick: Pick) -> str | None:
        """Returns why the pick is left out, if it is."""
        purchase, elsewhere = pick.purchase, self._elsewhere
        routes = open_routes(campaign, purchase.buyer, purchase.level, elsewhere.purses)
        own = Route(campaign.personal_purse(purchase.buyer).id)
        asked = [pick.route] if isinstance(pick.route, Route) else []
        pick.ways = [
            (
                ": ".join(how_it_pays(campaign, replace(purchase, route=each)))
                + ", against the rules" * (each not in routes),
                each,
            )
            for each in dict.fromkeys([*routes, *asked, own])
        ]
        if pick.route == "leave out":
            return ""
        route = [*asked, *routes, own][0]
        pick.purchase = purchase = replace(purchase, route=route)
        pick.paid_with = "" if route == own else route.describe(campaign, purchase.level)[0]
        if hold := elsewhere.hold_on(campaign, purchase.buyer, route.purse):
            return hold
        if asked:
            return None
        if wait := elsewhere.worth_a_wait(campaign, purchase):
            return wait
        # Only the GM breaks a rule or uses something up.
        spent = route.uses_up(campaign)
        return purchase.obstacle(campaign) or (f"It would use {spent}." if spent else None)


def refuse_unless_they_fit(purchases: list[Purchase]) -> None:
    if not 1 <= len(purchases) <= limits.BASKET:
        raise Refusal(f"A basket holds from 1 to {limits.BASKET} purchases.")
    if len({purchase.secret for purchase in purchases}) > 1:
        raise Refusal("A basket is one entry, so all of it is secret or none. Buy this one by itself.")
