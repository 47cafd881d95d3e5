"""What an action will do, in one line, before it is done."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.play.skip import Skip
from gm_tool.quick.suggestions import Action, PassTime, Shop
from gm_tool.reservoirs.task import Task
from gm_tool.views.outcome import moved
from gm_tool.views.verdicts import verdict_for
from gm_tool.words import listed


def effect_of(campaign: Campaign | None, action: Action, selected: int | None) -> str:
    """Raises the Refusal that the action would meet."""
    if isinstance(action, Shop):
        return _shopping(campaign, action, selected)
    if isinstance(action, Draft):
        changes = moved(action.entry())
        return " ".join(action.objections) or "; ".join(changes) or f"{action.entry().name}; no number moves"
    if isinstance(action, Task):
        prospects = listed(dict.fromkeys(action.prospect(pool) for pool in action.pools[:12]), "or")
        rolls = f"{len(action.pools)} rolls, each " * (len(action.pools) > 1)
        return " ".join(action.objections()) or f"{action.name}: {rolls}{prospects or 'nothing is left'}"
    if isinstance(action, PassTime) and campaign:
        skip = Skip(campaign, action.days)
        upkeep = ", rolling upkeep on the way" if skip.waiting else ""
        return f"Move on to {campaign.calendar.label(skip.last_day)}{upkeep}"
    return "Show the ledger"


def _shopping(campaign: Campaign | None, shop: Shop, selected: int | None) -> str:
    cost, buyer = shop.cost, shop.buyer or selected
    if shop.buyer and not cost.id:
        return "Not on the chart: say what it costs"
    verb = "Buy" if shop.at_once else "Prepare to buy" if shop.buyer else "Look up"
    text = f"{verb}: level {cost.level}, difficulty {cost.difficulty}"
    if campaign and buyer:
        verdict = verdict_for(campaign, buyer, campaign.personal_purse(buyer), cost)
        text += f". For {campaign.character(buyer).name}: {verdict.text}"
    return text
