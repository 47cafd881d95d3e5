"""Belongings found, given and used up, under any rule system."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain, lose, pile_for
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import with_field
from gm_tool.model.draft import Draft
from gm_tool.model.records import (
    Belonging,
    Character,
)
from gm_tool.model.secrets import is_secret


def find(campaign: Campaign, item: Belonging, note: str = "") -> Draft:
    draft = Draft(campaign, note=note)
    gain(draft, item)
    draft.say(f"found {item.name}", campaign.character(item.owner), subject=item.name)
    return draft


def hand_over(campaign: Campaign, item: Belonging, to: Character, quantity: int) -> Draft:
    """A belonging changes hands; the last of a pile takes its aspects and features along."""
    if to.id == item.owner or not 1 <= quantity <= item.quantity:
        raise Refusal(f"Give from 1 to {item.quantity} of {item.name} to someone else.")
    draft = Draft(campaign)
    attached = campaign.dependents(item.id)
    # An item that stays the same record keeps its history, which in secret hands would turn secret too.
    stays = not pile_for(campaign, replace(item, owner=to.id)) and not is_secret(campaign, to.id)
    if quantity == item.quantity and (attached or stays):
        for record in attached:
            draft.put(with_field(record, "owner", to.id))
        draft.pass_over()
        draft.put(replace(item, owner=to.id))
    else:
        lose(draft, item, quantity)
        gain(draft, replace(item, id=0, owner=to.id, quantity=quantity))
    amount = f" ×{quantity}" if quantity > 1 else ""
    giver = campaign.character(item.owner)
    draft.say(f"gave {item.name}{amount} to {to.name}", giver, subject=item.name, about=[to.id])
    # Two piles of one name would read as a contradiction.
    event = draft.events[-1]
    draft.events[-1] = replace(
        event, balances=tuple(each for each in event.balances if each.field != "quantity")
    )
    # A player may know of the gift without knowing the other side.
    for side, other, verb in ((giver, to, "gave away"), (to, giver, "was given")):
        if is_secret(campaign, other.id) and not is_secret(campaign, side.id):
            held = [each.id for each in draft.campaign.owned(Belonging, side.id) if each.name == item.name]
            about = held if side is to else [item.id]
            draft.title = event.sentence
            draft.say(f"{verb} {item.name}{amount}", side, subject=item.name, about=about, secret=item.secret)
    return draft


def use_up(campaign: Campaign, item: Belonging, quantity: int = 1) -> Draft:
    draft = Draft(campaign)
    lose(draft, item, quantity)
    draft.say(f"used up {item.name}", campaign.character(item.owner), subject=item.name)
    return draft
