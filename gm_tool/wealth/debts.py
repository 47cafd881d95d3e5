"""The debt that goes with a loan."""

from gm_tool import limits
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Aspect, Plan
from gm_tool.wealth.buying import Purchase


def debt_for(campaign: Campaign, loan: Aspect, level: int | None = None, *, secret: bool = False) -> Plan:
    """The debt that a loan offers: a month on, at the level of what it bought or else of what it could."""
    debtor = campaign.owner_of(loan).id
    return Plan(
        name=f"Repayment of {loan.name}"[: limits.NAME_LENGTH],
        kind="debt",
        due=campaign.calendar.a_month_after(campaign.today),
        members=(debtor,),
        level=campaign.personal_purse(debtor).level + 1 if level is None else level,
        loan=loan.id,
        secret=secret,
    )


def debt_offered(campaign: Campaign, purchase: Purchase) -> Plan | None:
    """For a purchase that an advantage permits, unless that has its debt already."""
    permit = purchase.route.permit
    loan = campaign.table(Aspect).get(permit.aspect or 0) if permit else None
    if loan is None or any(plan.loan == loan.id for plan in campaign.all(Plan)):
        return None
    return debt_for(campaign, loan, purchase.level, secret=purchase.secret)
