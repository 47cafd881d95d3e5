from dataclasses import dataclass

from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Aspect, Belonging, Cost, Purse, ReservesUse
from gm_tool.wealth import rolls, setbacks
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.rolls import Challenge, Roll
from gm_tool.wealth.routes import Route
from gm_tool.wealth.stunts import BARGAIN_BONUS, matching_bargain, unspent_reserves
from gm_tool.words import capitalised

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

    @property
    def level(self) -> int:
        return self.item.level + self.bulk

    @property
    def name(self) -> str:
        return self.item.name + (f" ×{self.quantity}" if self.quantity > 1 else "")

    def obstacle(self, campaign: Campaign) -> str:
        return self.route.obstacle(campaign, self.buyer, self.level)

    def challenge(self, campaign: Campaign) -> Challenge | None:
        """The spending roll, if this purchase takes one."""
        return self.spending_roll if self.route.rolls(campaign, self.level) else None

    @property
    def spending_roll(self) -> Challenge:
        rating = SPENDING_RATING + BARGAIN_BONUS * self.bargain
        return Challenge(self.buyer, self.item.difficulty, rating, self.route.purse, self.route.permit)


@dataclass(frozen=True)
class Ending:
    """One way to end a purchase, with its consequence spelled out."""

    draft: Draft
    consequence: str


def usual_purchase(campaign: Campaign, buyer: int, item: Cost) -> Purchase:
    """From the personal purse, with Bargain Hunter where it matches."""
    bargain = matching_bargain(campaign, buyer, item) is not None
    return Purchase(buyer, item, Route(campaign.personal_purse(buyer).id), bargain=bargain)


def buy(campaign: Campaign, purchase: Purchase, roll: Roll | None = None) -> Ending:
    return _settle(campaign, purchase, roll, bought=True)


def decline(campaign: Campaign, purchase: Purchase, roll: Roll) -> Ending:
    return _settle(campaign, purchase, roll, bought=False)


def discard(campaign: Campaign, purchase: Purchase, roll: Roll) -> Draft:
    draft = rolls.discard(
        campaign, purchase.buyer, str(roll), f"a roll for {purchase.name}", [purchase.route.purse]
    )
    if purchase.secret:
        draft.conceal()
    return draft


def _settle(campaign: Campaign, purchase: Purchase, roll: Roll | None, *, bought: bool) -> Ending:
    if not purchase.item.name.strip():
        raise Refusal("Name the thing to buy.")
    if roll is None and purchase.challenge(campaign):
        raise Refusal(f"{purchase.item.name} takes a spending roll.")
    buyer, purse = campaign.character(purchase.buyer), campaign.get(Purse, purchase.route.purse)
    draft = Draft(campaign, "wealth")
    if purchase.secret:
        draft.conceal()
        draft.pass_over()
    outcome = None
    if roll:
        purchase.spending_roll.charge(draft, roll)
        outcome = purchase.spending_roll.outcome(roll)

    if obstacle := purchase.obstacle(campaign):
        draft.forbid(obstacle)
    draft.watch(purse)
    if purchase.route.way == "reserves" and (reserves := unspent_reserves(campaign, buyer.id)):
        draft.add(ReservesUse(stunt=reserves[0].id))
    causes = (draft.id, buyer.id, *(_receive(draft, purchase, outcome) if bought else ()))

    setback = ""
    if outcome is Outcome.failure and bought:
        setback = setbacks.drop(draft, purse, purchase.item.name, causes)
    elif outcome is (Outcome.tie if bought else Outcome.failure):
        setback = setbacks.restrict(draft, purse, purchase.item.name, causes)

    text = f"{'bought' if bought else 'walked away from'} {purchase.name}{' in bulk' * purchase.bulk}"
    if purchase.route.way == "reserves":
        text += " with Financial Reserves"
    elif purse.kind != "personal":
        text += f" with {purse.name}"
    text += f" on a {outcome.value}" if outcome else ", no roll"
    if setback:
        text += f"; {'Resources' if purse.kind == 'personal' else 'the purse'} {setback}"
    draft.tell(text, buyer, subject=purchase.name, dice=str(roll or ""), topic="purchase")
    return Ending(draft, _consequence(purchase, purse, outcome, setback, bought))


def _receive(draft: Draft, purchase: Purchase, outcome: Outcome | None) -> list[int]:
    owner, secret = purchase.buyer, purchase.secret
    item = None
    if not purchase.used_at_once:
        goods = Belonging(name=purchase.item.name, owner=owner, quantity=purchase.quantity, secret=secret)
        item = (draft.add(goods) if purchase.aspect else gain(draft, goods)).id
    if purchase.aspect:
        invokes = int(outcome is Outcome.style)
        draft.add(Aspect(name=purchase.aspect, owner=owner, invokes=invokes, item=item, secret=secret))
    return [item] if item else []


def _consequence(
    purchase: Purchase, purse: Purse, outcome: Outcome | None, setback: str, bought: bool
) -> str:
    if setback:
        return capitalised(setback) if purse.kind == "personal" else f"{purse.name}: {setback}"
    if bought and purchase.aspect and outcome is Outcome.style:
        return f"With a free invoke on {purchase.aspect}"
    return "No penalty"
