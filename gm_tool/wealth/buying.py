import dataclasses
from collections.abc import Collection
from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Aspect, Belonging, Cost, Purse, ReservesUse
from gm_tool.model.ticking import tie
from gm_tool.wealth import lasting, setbacks
from gm_tool.wealth.chart import lasts_of
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.events import Bought, Discarded, Price
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.places import Market
from gm_tool.wealth.rolls import Challenge, Roll
from gm_tool.wealth.routes import Route, open_routes
from gm_tool.wealth.stunts import BARGAIN_BONUS, matching_bargain, unspent_reserves
from gm_tool.wealth.working import Setback
from gm_tool.words import capitalised, several

SPENDING_RATING = 1


@dataclass(frozen=True)
class Purchase:
    buyer: int
    item: Cost  # from the chart, or made up
    route: Route
    bulk: bool = False
    bargain: bool = False
    aspect: str = ""
    quantity: int = 1
    used_at_once: bool = False
    secret: bool = False
    bill: int = 0  # the plan that it pays, and is as secret as
    asked: Price | None = None  # before any haggling
    ruled: Outcome | None = None  # by the GM, whatever the dice say

    @property
    def level(self) -> int:
        return self.item.level + self.bulk

    @property
    def list_price(self) -> Price:
        return self.asked or Price(self.item.level, self.item.difficulty)

    @property
    def name(self) -> str:
        return several(self.item.name, self.quantity)

    def obstacle(self, campaign: Campaign) -> str:
        unsold = Market.here(campaign).obstacle(self.item)
        return unsold or self.route.obstacle(campaign, self.buyer, self.level)

    def haggled(self, level: int, difficulty: int) -> "Purchase":
        """For this once."""
        item = replace(self.item, level=level, difficulty=difficulty, lasts=lasts_of(self.item))
        return dataclasses.replace(self, item=item)

    def outcome(self, roll: Roll) -> Outcome:
        return self.ruled or self.spending_roll.outcome(roll)

    def overruling(self, roll: Roll) -> str:
        """What the GM sets aside by ruling on the outcome."""
        rolled = self.spending_roll.outcome(roll)
        return f"The dice gave a {rolled.value}." * (self.outcome(roll) is not rolled)

    def is_plain(self, campaign: Campaign) -> bool:
        """Whether it can go through unasked: no roll, no rule broken, nothing used up and nothing hidden."""
        hidden = self.secret or campaign.get(Purse, self.route.purse).secret
        return self.route.way == "purse" and not (
            hidden or self.challenge(campaign) or self.obstacle(campaign)
        )

    def challenge(self, campaign: Campaign) -> Challenge | None:
        """The spending roll, if this purchase takes one."""
        return self.spending_roll if self.route.rolls(campaign, self.level) else None

    @property
    def spending_roll(self) -> Challenge:
        bonus, route = BARGAIN_BONUS * self.bargain, self.route
        return Challenge(
            self.buyer, self.item.difficulty, SPENDING_RATING + bonus, route.purse, route.permit, bonus
        )


@dataclass(frozen=True)
class Ending:
    """One way to end a purchase, with its consequence spelled out."""

    draft: Draft
    consequence: str


def usual_purchase(campaign: Campaign, buyer: int, item: Cost) -> Purchase:
    """From the personal purse at the price here, with Bargain Hunter where it matches."""
    item = Market.here(campaign).priced(item)
    bargain = matching_bargain(campaign, buyer, item) is not None
    return Purchase(
        buyer,
        item,
        Route(campaign.personal_purse(buyer).id),
        bargain=bargain,
        used_at_once=lasts_of(item) == "used up",
        asked=Price(item.level, item.difficulty),
    )


def by_best_route(campaign: Campaign, purchase: Purchase, held: Collection[int] = ()) -> Purchase:
    """As it was, if no route is open."""
    routes = open_routes(campaign, purchase.buyer, purchase.level, held)
    return dataclasses.replace(purchase, route=routes[0]) if routes else purchase


def for_another(campaign: Campaign, purchase: Purchase, buyer: int) -> Purchase:
    """The same thing on the same terms."""
    if buyer == purchase.buyer:
        return purchase
    theirs = usual_purchase(campaign, buyer, purchase.item)
    return dataclasses.replace(purchase, buyer=buyer, route=theirs.route, bargain=theirs.bargain)


def buy(campaign: Campaign, purchase: Purchase, roll: Roll | None = None) -> Ending:
    return _settle(campaign, purchase, roll, bought=True)


def decline(campaign: Campaign, purchase: Purchase, roll: Roll) -> Ending:
    return _settle(campaign, purchase, roll, bought=False)


def settle_into(draft: Draft, purchase: Purchase, roll: Roll | None, *, bought: bool) -> str:
    """As a part of a larger entry. Returns the consequence."""
    consequences = []

    def rule(campaign: Campaign) -> Draft:
        ending = _settle(campaign, purchase, roll, bought=bought)
        consequences.append(ending.consequence)
        return ending.draft

    draft.include(rule)
    return consequences[0]


def discard(campaign: Campaign, purchase: Purchase, roll: Roll) -> Draft:
    draft = Draft(campaign)
    if purchase.secret:
        draft.conceal()
    # The purse may have been removed while the dice were showing.
    purse = campaign.table(Purse).get(purchase.route.purse)
    buyer = Ref.to(campaign.character(purchase.buyer))
    draft.tell(Discarded((tuple(roll.throws),), buyer, purchase.name, (Ref.to(purse),) if purse else ()))
    return draft


def _settle(campaign: Campaign, purchase: Purchase, roll: Roll | None, *, bought: bool) -> Ending:
    item, reserves = purchase.item, purchase.route.way == "reserves"
    if not item.name.strip():
        raise Refusal("Name the thing to buy.")
    if purchase.route.way == "loan":
        raise Refusal("Take the loan first.")
    if roll is None and purchase.challenge(campaign):
        raise Refusal(f"{item.name} takes a spending roll. Roll first.")
    buyer, purse = campaign.character(purchase.buyer), campaign.get(Purse, purchase.route.purse)
    draft = Draft(campaign)
    if purchase.secret:
        draft.conceal()
    working = purchase.spending_roll.charge(draft, roll) if roll else None
    outcome = purchase.outcome(roll) if roll else None
    if roll and working and outcome and (overruled := purchase.overruling(roll)):
        draft.forbid(overruled)
        working = replace(working, outcome=outcome)
    if obstacle := purchase.obstacle(campaign):
        draft.forbid(obstacle)
    if reserves and (unspent := unspent_reserves(campaign, buyer.id)):
        draft.add(ReservesUse(stunt=unspent[0].id))
    goods, aspect = _receive(draft, purchase, outcome) if bought else (0, None)

    setback, causes = None, tuple(filter(None, (draft.id, buyer.id, goods, purchase.bill)))
    if outcome is Outcome.failure and bought:
        setback = setbacks.drop(draft, purse, item.name, causes)
    elif outcome is (Outcome.tie if bought else Outcome.failure):
        setback = setbacks.restrict(draft, purse, item.name, causes)

    agreed = Price(purchase.level, item.difficulty)
    asked = Price(purchase.list_price.level + purchase.bulk, purchase.list_price.difficulty)
    event = Bought(
        Ref.to(buyer),
        Ref(goods or purchase.bill, item.name),
        Ref.to(purse),
        paid_from="reserves" if reserves else "own purse" if purse.kind == "personal" else "shared purse",
        purse_level=purse.level if reserves else effective_level(campaign, purse),
        agreed=agreed,
        asked=None if asked == agreed else asked,
        quantity=purchase.quantity,
        bulk=purchase.bulk,
        aspect=Mention.to(aspect) if aspect else None,
        roll=working,
        walked_away=not bought,
        setback=setback,
        bill=bool(purchase.bill),
    )
    draft.tell(event)
    return Ending(draft, _consequence(purse, aspect, setback))


def _receive(draft: Draft, purchase: Purchase, outcome: Outcome | None) -> tuple[int, Aspect | None]:
    """Returns the id of the goods, if they are kept, and their aspect."""
    owner, secret = purchase.buyer, purchase.secret
    item = aspect = None
    lasting.renewed(draft, owner, purchase.item.name)
    if not purchase.used_at_once:
        goods = Belonging(
            name=purchase.item.name,
            owner=owner,
            quantity=purchase.quantity,
            secret=secret,
            # Haggling changes what it cost, and not what it is worth.
            level=purchase.list_price.level,
            term=lasting.term_of(draft.campaign, purchase.item, purchase.list_price),
        )
        item = (draft.add(goods) if purchase.aspect else gain(draft, goods)).id
    if purchase.aspect:
        invokes = int(outcome is Outcome.style)
        aspect = draft.add(
            Aspect(name=purchase.aspect, owner=owner, invokes=invokes, item=item, secret=secret and not item)
        )
    # A purchase follows the goods that it names. With no goods, it is tied to the aspect that it bought.
    if item and secret:
        tie(draft, draft.id, item)
    elif aspect and not item:
        tie(draft, draft.id, aspect.id)
    return item or 0, aspect


def _consequence(purse: Purse, aspect: Aspect | None, setback: Setback | None) -> str:
    if setback:
        return capitalised(str(setback)) if purse.kind == "personal" else f"{purse.name}: {setback}"
    return f"With a free invoke on {aspect.name}" if aspect and aspect.invokes else "No penalty"
