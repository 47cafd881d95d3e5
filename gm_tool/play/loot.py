"""Loot is prepared in secret and handed out in one step, which reads as if it were made up on the spot."""

from collections.abc import Sequence
from functools import partial

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import checked
from gm_tool.model.draft import Draft
from gm_tool.model.loot import contents, has_chest, has_purse
from gm_tool.model.records import Belonging, Character, Goods, Loot, Purse
from gm_tool.model.typed_items import onto_its_pile
from gm_tool.play import belongings, rulings
from gm_tool.play.goods_events import HandedOut, PreparedLoot
from gm_tool.reservoirs.dice import Throw
from gm_tool.reservoirs.stocking import treasure_chest
from gm_tool.reservoirs.task import Task


def vetted(campaign: Campaign, loot: Loot) -> Loot:
    if not contents(campaign, loot):
        raise Refusal("Put something in the loot.")
    return checked(loot)


def prepare(campaign: Campaign, loot: Loot) -> Draft:
    """Adds it or, if it has an id, changes it."""
    loot, draft = vetted(campaign, loot), Draft(campaign, reversible=False)
    if not loot.id and len(campaign.table(Loot)) >= limits.LOOTS:
        raise Refusal(f"A campaign holds at most {limits.LOOTS} lots of prepared loot. Remove one first.")
    (draft.put if loot.id else draft.add)(loot)
    if draft.changes:
        draft.tell(PreparedLoot(loot.name, "Changed" if loot.id else "Prepared"))
    return draft


def throw_out(campaign: Campaign, loot: Loot) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.remove(loot)
    draft.tell(PreparedLoot(loot.name, "Removed"))
    return draft


def hand_out(
    campaign: Campaign, loot: Loot, takers: Sequence[Character | None], finders: Sequence[Character]
) -> Task:
    """Each item goes to its taker. The finders share the purse, and each gains all of the chest."""
    told = contents(campaign, vetted(campaign, loot))
    if has_purse(campaign, loot) and not finders:
        raise Refusal(f"Choose who shares {loot.hoard}.")
    chest = treasure_chest(campaign, loot.dice, finders) if has_chest(campaign, loot) else None

    def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
        for goods, taker in zip(loot.items, takers, strict=True):
            draft.include(partial(_take, goods=goods, taker=taker))
        if has_purse(campaign, loot):
            members = tuple(each.id for each in finders)
            purse = Purse(name=loot.hoard, kind="temporary", members=members, level=loot.level)
            draft.include(partial(rulings.add, record=purse))
        if chest:
            chest.outcome(draft, throws)
        if loot.id:
            draft.remove(loot)
        gained = throws[0].kept if chest else None
        draft.tell(HandedOut(loot.name, tuple(told[: len(told) - bool(chest)]), gained))

    return Task(f"Hand out {loot.name}", chest.pools if chest else [], False, campaign, outcome)


def _take(campaign: Campaign, goods: Goods, taker: Character | None) -> Draft:
    owner = taker.id if taker else None
    item = Belonging(name=goods.name, owner=owner, quantity=goods.quantity, level=goods.level)
    return belongings.find(campaign, onto_its_pile(campaign, item))
