"""Purchases whose dice are showing: one to a buyer, each holding up only its buyer and its purse."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Purse, ReservesUse
from gm_tool.wealth import buying, loans
from gm_tool.wealth.buying import Ending, Purchase
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.events import Bought
from gm_tool.wealth.loans import Credit
from gm_tool.wealth.rolls import Roll, spend_invoke
from gm_tool.wealth.routes import open_routes
from gm_tool.wealth.stunts import unspent_reserves


@dataclass(eq=False)
class OpenRoll:
    purchase: Purchase
    roll: Roll
    entries: int  # the length of the journal when the dice fell
    allowed: list[str] = field(default_factory=list)  # the objections that the GM has accepted
    credit: Credit = field(default_factory=Credit)

    def ending(self, campaign: Campaign, *, bought: bool) -> Ending:
        return loans.settle(campaign, self.purchase, self.roll, self.credit, bought=bought)

    def endings(self, campaign: Campaign) -> list[Draft]:
        return [self.ending(campaign, bought=bought).draft for bought in (True, False)]

    def take_back(self) -> bool:
        """The last +2, if there is one."""
        earlier = less_last_bonus(self.roll)
        self.roll = earlier or self.roll
        return earlier is not None

    def overrule(self, outcome: Outcome | None) -> None:
        """The GM has been shown what the dice gave, and so accepts that objection and no other."""
        self.purchase = replace(self.purchase, ruled=outcome)
        self.allowed.append(self.purchase.overruling(self.roll))

    def discard(self, campaign: Campaign) -> Draft:
        return buying.discard(campaign, self.purchase, self.roll)


class OpenRolls:
    """In the order in which they were rolled."""

    def __init__(self) -> None:
        self._by_buyer: dict[int, OpenRoll] = {}

    def __iter__(self) -> Iterator[OpenRoll]:
        return iter(list(self._by_buyer.values()))

    def __len__(self) -> int:
        return len(self._by_buyer)

    def of(self, buyer: int | None) -> OpenRoll | None:
        return self._by_buyer.get(buyer or 0)

    @property
    def purses(self) -> frozenset[int]:
        return frozenset(each.purchase.route.purse for each in self)

    def hold_on(self, campaign: Campaign, buyer: int, purse: int | None = None) -> str:
        """Why this buyer, or this purse, must wait."""
        if own := self.of(buyer):
            name = campaign.character(buyer).name
            return f"{name} has dice showing for {own.purchase.name}. Settle them first."
        for each in self:
            if each.purchase.route.purse == purse and (held := campaign.table(Purse).get(purse or 0)):
                name = campaign.character(each.purchase.buyer).name
                return f"{held.name} waits for {name}’s roll. Settle that first."
        return ""

    def hold_on_any(self, draft: Draft) -> str:
        """Why any purchase in it must wait."""
        bought = (event for event in draft.events if isinstance(event, Bought))
        return next(filter(None, (self.hold_on(draft.base, e.buyer.id, e.purse.id) for e in bought)), "")

    def worth_a_wait(self, campaign: Campaign, purchase: Purchase) -> str:
        """Of a purse that would spare this purchase its roll or its price, were it not held up."""
        if not self.purses or (purchase.route.way == "purse" and not purchase.challenge(campaign)):
            return ""
        for route in open_routes(campaign, purchase.buyer, purchase.level)[:1]:
            if (
                route.purse in self.purses
                and route.way == "purse"
                and not route.rolls(campaign, purchase.level)
            ):
                name = campaign.get(Purse, route.purse).name
                return f"{name} would pay with no roll, once the dice showing on it are settled."
        return ""

    def refuse_to_strand(self, draft: Draft) -> None:
        """Refuses what takes away Wealth, or a purse, invoke or fate point that dice on show count on."""
        rolls = [(each.purchase, each.roll) for each in self]
        already = _claim(Draft(draft.base), rolls)
        for purchase in _claim(Draft(draft.campaign.resuming_at(0)), rolls):
            if purchase not in already:
                name = draft.base.character(purchase.buyer).name
                raise Refusal(f"{name}’s roll for {purchase.name} counts on that. Settle it first.")

    def open(self, campaign: Campaign, roll: OpenRoll) -> None:
        if hold := self.hold_on(campaign, roll.purchase.buyer, roll.purchase.route.purse):
            raise Refusal(hold)
        self._by_buyer[roll.purchase.buyer] = roll

    def close(self, roll: OpenRoll) -> None:
        del self._by_buyer[roll.purchase.buyer]

    def left_for(self, campaign: Campaign, buyer: int | None) -> Campaign:
        """Without the invokes and Reserves that the others' rolls count on."""
        return less_invokes(campaign, ((e.purchase, e.roll) for e in self if e.purchase.buyer != buyer))


def less_last_bonus(roll: Roll) -> Roll | None:
    """A +2 shows nothing new, so a slip can be mended; a re-roll has been seen."""
    if roll.invokes and roll.invokes[-1].reroll is None:
        return replace(roll, invokes=roll.invokes[:-1])
    return None


def less_invokes(campaign: Campaign, rolls: Iterable[tuple[Purchase, Roll]]) -> Campaign:
    """Only to see what is left to invoke, so that two rolls never count on the same one."""
    draft = Draft(campaign)
    _claim(draft, rolls)
    return draft.campaign.resuming_at(campaign.next_id) if draft.changes else campaign


def _claim(draft: Draft, rolls: Iterable[tuple[Purchase, Roll]]) -> list[Purchase]:
    """Spends what the rolls count on. Returns the purchases that find some of it gone."""
    stranded = []
    for purchase, roll in rolls:
        lacking = not draft.campaign.uses("wealth") or purchase.route.purse not in draft.campaign.table(Purse)
        if purchase.route.way == "reserves":
            for stunt in unspent_reserves(draft.campaign, purchase.buyer)[:1]:
                draft.add(ReservesUse(stunt=stunt.id))
        for invoke in purchase.spending_roll.spent(roll):
            try:
                spend_invoke(draft, purchase.buyer, invoke)
            except Refusal:
                lacking = True
        stranded += [purchase] * lacking
    return stranded
