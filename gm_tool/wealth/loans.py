"""Taking a loan, buying with it and owing for it, as one step."""

import dataclasses
from dataclasses import dataclass

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Aspect, Plan
from gm_tool.model.ticking import tie
from gm_tool.wealth import buying
from gm_tool.wealth.buying import Ending, Purchase
from gm_tool.wealth.debts import debt_offered
from gm_tool.wealth.events import RanIntoDebt, TookLoan
from gm_tool.wealth.rolls import Invoke, Roll
from gm_tool.wealth.routes import Route


@dataclass(frozen=True)
class Credit:
    lender: str = ""
    owed: bool = False  # the debt that is offered is taken on


def debt_terms(campaign: Campaign, purchase: Purchase) -> str:
    """Of the debt that this purchase offers, if it offers one."""
    if purchase.route.way != "loan" and debt_offered(campaign, purchase) is None:
        return ""
    return f"A debt of level {purchase.level}, due in a month"


def settle(
    campaign: Campaign, purchase: Purchase, roll: Roll | None, credit: Credit, *, bought: bool
) -> Ending:
    """Any purchase, with the loan before it and the debt after it where it has them."""
    draft, buyer, goods = Draft(campaign), Ref.to(campaign.character(purchase.buyer)), purchase.item.name
    loan = None
    if purchase.route.way == "loan":
        name = (f"Loan from {credit.lender}" if credit.lender else "Loan")[: limits.NAME_LENGTH]
        loan = draft.add(Aspect(name=name, owner=buyer.id, invokes=1, permits=True, secret=purchase.secret))
        draft.tell(TookLoan(buyer, Ref.to(loan), goods))
        purchase = dataclasses.replace(
            purchase, route=Route(purchase.route.purse, "advantage", Invoke(loan.id))
        )
    debt = debt_offered(draft.campaign, purchase) if credit.owed and bought else None
    consequence = buying.settle_into(draft, purchase, roll, bought=bought)
    if debt:
        if len(campaign.table(Plan)) >= limits.PLANS:
            raise Refusal(f"A campaign has at most {limits.PLANS} plans. Remove one, or untick the debt.")
        debt = draft.add(replace(debt, creditor=credit.lender))
        draft.tell(RanIntoDebt(buyer, Ref.to(debt), campaign.label(debt.due), goods))
    # Revealing the purchase reveals what came with it.
    for record in (loan, debt):
        if record and purchase.secret:
            tie(draft, draft.id, record.id)
    return Ending(draft, consequence)
