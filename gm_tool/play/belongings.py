"""Belongings found, given and used up, under any rule system. No owner stands for the party."""

from collections.abc import Mapping
from functools import partial

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain, lose
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft, together
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import Attached, Belonging, Character
from gm_tool.model.ticking import tie
from gm_tool.play.goods_events import Found, Gave, UsedUp, WasGiven


def owner_ref(campaign: Campaign, owner: int | None) -> Ref | None:
    return None if owner is None else Ref.to(campaign.character(owner))


def mention_of(campaign: Campaign, owner: int | None) -> Mention:
    return Mention(0, "the party") if owner is None else Mention.to(campaign.character(owner))


def some_of(campaign: Campaign, item: Belonging, quantity: int, verb: str) -> Belonging:
    """The pile as it now stands, which must hold that many."""
    item = campaign.get(Belonging, item.id)
    if not 1 <= quantity <= item.quantity:
        raise Refusal(f"{verb} from 1 to {item.quantity} of {item.name}.")
    return item


def takers(campaign: Campaign, owner: int | None) -> list[Character | None]:
    """To whom an owner can give, the party first."""
    return [*([] if owner is None else [None]), *(each for each in campaign.active if each.id != owner)]


def find(campaign: Campaign, item: Belonging, note: str = "") -> Draft:
    draft = Draft(campaign, note=note)
    draft.tell(Found(owner_ref(campaign, item.owner), Ref.to(gain(draft, item)), item.quantity))
    return draft


def hand_over(campaign: Campaign, item: Belonging, to: Character | None, quantity: int) -> Draft:
    """A belonging changes hands; the last of a pile takes its aspects and features along.

    The taker gets records of their own, so that whose a record is never changes, nor its secrecy with it.
    """
    item, taker = some_of(campaign, item, quantity, "Give"), to.id if to else None
    if taker == item.owner:
        raise Refusal(f"Give {item.name} to someone else.")
    draft = Draft(campaign)
    attached = campaign.dependents(item.id) if quantity == item.quantity else []
    lose(draft, item, quantity)
    draft.tell(Gave(owner_ref(campaign, item.owner), Ref.to(item), mention_of(campaign, taker), quantity))

    theirs = replace(item, id=0, owner=taker, quantity=quantity)
    theirs = draft.add(theirs) if attached else gain(draft, theirs)
    tie(draft, item.id, theirs.id)
    for each in attached:
        if isinstance(each, Attached):
            tie(draft, each.id, draft.add(replace(each, id=0, owner=taker, item=theirs.id)).id)
    giver = mention_of(campaign, item.owner)
    draft.tell(WasGiven(owner_ref(campaign, taker), Ref.to(theirs), giver, quantity))
    return draft


def pass_on(campaign: Campaign, heirs: Mapping[Belonging, Character | None]) -> Draft:
    """Whole piles, each to its heir, as one entry."""
    gifts = (partial(hand_over, item=item, to=heir, quantity=item.quantity) for item, heir in heirs.items())
    return together(campaign, gifts)


def leaves_goods(before: Character, campaign: Campaign) -> bool:
    """Whether a character has just retired or died with something to pass on."""
    left = campaign.character(before.id).retired and not before.retired
    return left and bool(campaign.owned(Belonging, before.id))


def use_up(campaign: Campaign, item: Belonging, quantity: int = 1) -> Draft:
    item = some_of(campaign, item, quantity, "Use up")
    draft = Draft(campaign)
    lose(draft, item, quantity)
    draft.tell(UsedUp(owner_ref(campaign, item.owner), Ref.to(item), quantity))
    return draft
