"""Goods go, and the GM picks what comes of it."""

from gm_tool.errors import Refusal
from gm_tool.model.belongings import lose
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Belonging, Character, Cost, name_of
from gm_tool.model.sale import Cause, Gain, Sale
from gm_tool.play.belongings import mention_of, owner_ref, some_of
from gm_tool.play.goods_events import Sold
from gm_tool.words import a_few

NOTHING = Gain("Nothing")


def sellers(campaign: Campaign, item: Belonging) -> list[Character]:
    if item.owner is not None:
        return [campaign.character(item.owner)]
    if not campaign.party:
        raise Refusal(f"Nobody is in the party to sell {item.name}. Add a character first.")
    return campaign.present or campaign.party


def level_of(campaign: Campaign, item: Belonging) -> int | None:
    """What it remembers, or else what the chart asks for a thing of its name."""
    if item.level is not None:
        return item.level
    name = item.name.casefold()
    return next((cost.level for cost in campaign.all(Cost) if cost.name.casefold() == name), None)


def usual_sale(campaign: Campaign, item: Belonging, quantity: int = 1, seller: int | None = None) -> Sale:
    able = sellers(campaign, item)
    chosen = next((each for each in able if each.id == seller), able[0])
    return Sale(item, chosen, quantity, level_of(campaign, item))


def gains(campaign: Campaign, sale: Sale) -> list[Gain]:
    """The one that the rules offer comes first."""
    found = [gain for system in campaign.systems for gain in system.gains(campaign, sale)]
    return sorted([NOTHING, *found], key=lambda gain: not gain.usual)


def remarks(campaign: Campaign, sale: Sale) -> list[str]:
    """What the GM should know before confirming."""
    found = [remark for system in campaign.systems if (remark := system.appraisal(campaign, sale))]
    attached = campaign.dependents(sale.item.id) if sale.quantity == sale.item.quantity else []
    if names := [name_of(each) for each in attached if campaign.uses(campaign.system_of(each))]:
        found.append(f"With it {'goes' if len(names) == 1 else 'go'} {a_few(names)}.")
    return found


def sell(campaign: Campaign, sale: Sale, gain: Gain, note: str = "") -> Draft:
    item = some_of(campaign, sale.item, sale.quantity, "Sell")
    if gain.range and not gain.range.lowest <= gain.amount <= gain.range.highest:
        raise Refusal(f"The amount is from {gain.range.lowest} to {gain.range.highest:,}.")
    draft = Draft(campaign, note=note)
    lose(draft, item, sale.quantity)
    draft.tell(Sold(owner_ref(campaign, item.owner), Ref.to(item), sale.quantity))
    if gain.grant:
        gain.grant(draft, gain, Cause(mention_of(campaign, item.owner), Mention.to(item)))
    return draft
