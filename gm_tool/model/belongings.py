from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging


def pile_for(campaign: Campaign, item: Belonging) -> Belonging | None:
    """What its owner has already that is just like it."""
    for held in campaign.owned(Belonging, item.owner):
        alike = (held.name.casefold(), held.notes, held.secret) == (
            item.name.casefold(),
            item.notes,
            item.secret,
        )
        if alike and not campaign.dependents(held.id):
            return held
    return None


def gain(draft: Draft, item: Belonging) -> Belonging:
    pile = pile_for(draft.campaign, item)
    return draft.put(replace(pile, quantity=pile.quantity + item.quantity)) if pile else draft.add(item)


def lose(draft: Draft, item: Belonging, quantity: int) -> None:
    item = draft.now(item)
    if draft.put(replace(item, quantity=item.quantity - quantity)).quantity == 0:
        draft.remove(item)
