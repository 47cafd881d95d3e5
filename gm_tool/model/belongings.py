from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging


def pile_for(campaign: Campaign, item: Belonging) -> Belonging | None:
    """What its owner has already that is just like it. Unlike levels stay apart; an unknown one fits any."""
    piles = [
        held
        for held in campaign.owned(Belonging, item.owner)
        if (held.name.casefold(), held.notes, held.secret) == (item.name.casefold(), item.notes, item.secret)
        and (held.level == item.level or None in (held.level, item.level))
        and held.term == item.term
        and not campaign.dependents(held.id)
    ]
    return min(piles, key=lambda held: held.level != item.level, default=None)


def gain(draft: Draft, item: Belonging) -> Belonging:
    pile = pile_for(draft.campaign, item)
    if pile is None:
        return draft.add(item)
    level = item.level if pile.level is None else pile.level
    return draft.put(replace(pile, quantity=pile.quantity + item.quantity, level=level))


def lose(draft: Draft, item: Belonging, quantity: int) -> None:
    item = draft.now(item)
    if draft.put(replace(item, quantity=item.quantity - quantity)).quantity == 0:
        draft.remove(item)
