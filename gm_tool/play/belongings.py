"""Belongings found, given and used up, under any rule system."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain, lose
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Attached, Belonging, Character
from gm_tool.model.ticking import tie
from gm_tool.play.events import Found, Gave, UsedUp, WasGiven


def find(campaign: Campaign, item: Belonging, note: str = "") -> Draft:
    draft = Draft(campaign, note=note)
    draft.tell(Found(Ref.to(campaign.owner_of(item)), Ref.to(gain(draft, item)), item.quantity))
    return draft


def hand_over(campaign: Campaign, item: Belonging, to: Character, quantity: int) -> Draft:
    """A belonging changes hands; the last of a pile takes its aspects and features along.

    The taker gets records of their own, so that whose a record is never changes, nor its secrecy with it.
    """
    item = campaign.get(Belonging, item.id)
    if to.id == item.owner or not 1 <= quantity <= item.quantity:
        raise Refusal(f"Give from 1 to {item.quantity} of {item.name} to someone else.")
    draft, giver = Draft(campaign), campaign.owner_of(item)
    attached = campaign.dependents(item.id) if quantity == item.quantity else []
    lose(draft, item, quantity)
    draft.tell(Gave(Ref.to(giver), Ref.to(item), Mention.to(to), quantity))

    theirs = replace(item, id=0, owner=to.id, quantity=quantity)
    theirs = draft.add(theirs) if attached else gain(draft, theirs)
    tie(draft, item.id, theirs.id)
    for each in attached:
        if isinstance(each, Attached):
            tie(draft, each.id, draft.add(replace(each, id=0, owner=to.id, item=theirs.id)).id)
    draft.tell(WasGiven(Ref.to(to), Ref.to(theirs), Mention.to(giver), quantity))
    return draft


def use_up(campaign: Campaign, item: Belonging, quantity: int = 1) -> Draft:
    item = campaign.get(Belonging, item.id)
    if not 1 <= quantity <= item.quantity:
        raise Refusal(f"Use up from 1 to {item.quantity} of {item.name}.")
    draft = Draft(campaign)
    lose(draft, item, quantity)
    draft.tell(UsedUp(Ref.to(campaign.owner_of(item)), Ref.to(item), quantity))
    return draft
