"""Making and changing plans."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Plan, PlanKind
from gm_tool.play import rulings
from gm_tool.play.events import Planned


def kinds_in_use(campaign: Campaign) -> list[PlanKind]:
    return ["reminder", *(kind for system in campaign.systems for kind in system.plans)]


def save(campaign: Campaign, plan: Plan) -> Draft:
    """A new plan, or with an id a new version of one."""
    plan = _vetted(campaign, plan)
    if plan.id:
        return rulings.amend(campaign, plan)
    if len(campaign.table(Plan)) >= limits.PLANS:
        raise Refusal(f"A campaign has at most {limits.PLANS} plans. Remove one first.")
    draft = Draft(campaign)
    plan = draft.add(plan)
    owed = plan.kind in ("bill", "debt")
    draft.tell(Planned(Ref.to(plan), campaign.label(plan.due), owed, system=campaign.system_of(plan)))
    return draft


def _vetted(campaign: Campaign, plan: Plan) -> Plan:
    old = campaign.table(Plan).get(plan.id)
    if not plan.name.strip():
        raise Refusal("Give the plan a name.")
    if plan.kind not in kinds_in_use(campaign):
        raise Refusal(
            "That kind of plan belongs to a rule system that is off. Turn it on in Campaign settings."
        )
    if not (old and old.due == plan.due) and not 1 <= plan.due - campaign.today <= limits.SKIP_DAYS:
        raise Refusal(f"A plan falls due from 1 to {limits.SKIP_DAYS:,} days after today.")
    if plan.kind == "debt" and plan.repeat != "never":
        raise Refusal("A debt comes once. For what comes again, plan a bill.")
    if plan.kind == "dice" and not plan.dice:
        raise Refusal("A payment is at least one die.")
    if plan.repeat == "never":
        return replace(plan, last_day=None)
    if plan.last_day is not None and plan.last_day < plan.due:
        raise Refusal("A plan cannot end before it falls due. Choose a later end.")
    return plan
