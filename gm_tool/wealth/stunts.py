from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import HIGHEST_PERSONAL_LEVEL, Cost, ReservesUse, Stunt
from gm_tool.search import words_of
from gm_tool.wealth.sheet_events import MarkedReserves, TookStunt

BARGAIN_BONUS = 2
PLACE_REMINDER = "A town at most. A city's market district sells nearly everything, so it is too broad."


def stunts_of(campaign: Campaign, character: int, kind: str) -> list[Stunt]:
    return [stunt for stunt in campaign.owned(Stunt, character) if stunt.kind == kind]


def unspent_reserves(campaign: Campaign, character: int) -> list[Stunt]:
    spent = {use.stunt for use in campaign.all(ReservesUse)}
    return [stunt for stunt in stunts_of(campaign, character, "reserves") if stunt.id not in spent]


def set_reserves_spent(campaign: Campaign, stunt: Stunt, spent: bool) -> Draft:
    draft = Draft(campaign)
    for use in campaign.dependents(stunt.id):
        draft.remove(use)
    if spent:
        draft.add(ReservesUse(stunt=stunt.id))
    draft.tell(MarkedReserves(Ref.to(campaign.character(stunt.owner)), spent))
    return draft


def next_level_costs(campaign: Campaign, character: int) -> int:
    return min(4, 2 ** len(stunts_of(campaign, character, "increased")))


def tradeable_reserves(campaign: Campaign, character: int) -> int:
    """How many Financial Reserves can go towards the next level."""
    return min(next_level_costs(campaign, character), len(stunts_of(campaign, character, "reserves")))


def raise_resources(campaign: Campaign, character: int, traded: int = 0) -> Draft:
    """One more level of Increased Resources, paid for with `traded` Reserves and new stunts for the rest."""
    purse, cost = campaign.personal_purse(character), next_level_costs(campaign, character)
    unspent = unspent_reserves(campaign, character)
    reserves = sorted(stunts_of(campaign, character, "reserves"), key=lambda stunt: stunt in unspent)
    if not 0 <= traded <= (most := tradeable_reserves(campaign, character)):
        raise Refusal(f"At most {most} Financial Reserves can be traded in for this level.")
    draft = Draft(campaign)
    if purse.level >= HIGHEST_PERSONAL_LEVEL:
        draft.forbid(f"Personal Resources never pass level {HIGHEST_PERSONAL_LEVEL}.")
    for stunt in reserves[:traded]:
        draft.remove(stunt)
    taken = draft.add(Stunt(owner=character, kind="increased", count=cost))
    draft.put(replace(purse, level=purse.level + 1))
    draft.tell(TookStunt(Ref.to(campaign.character(character)), Ref.to(taken), cost, traded))
    return draft


def reserves_advice(campaign: Campaign, character: int) -> str:
    held = len(stunts_of(campaign, character, "reserves")) + 1
    level = campaign.personal_purse(character).level
    if held < next_level_costs(campaign, character) or level >= HIGHEST_PERSONAL_LEVEL:
        return ""
    return (
        f"Reserves are meant for those who cannot yet afford a level. This stunt could buy level {level + 1}."
    )


def take_stunt(campaign: Campaign, stunt: Stunt) -> Draft:
    """Any but Increased Resources."""
    if not stunt.name:
        raise Refusal("Give the stunt a name.")
    if stunt.kind == "bargain" and bool(stunt.goods) == bool(stunt.place):
        raise Refusal("Bargain Hunter is for one kind of goods or one place. Name one of the two.")
    draft = Draft(campaign)
    draft.tell(TookStunt(Ref.to(campaign.character(stunt.owner)), Ref.to(draft.add(stunt))))
    return draft


def matching_bargain(campaign: Campaign, character: int, item: Cost) -> Stunt | None:
    for stunt in stunts_of(campaign, character, "bargain"):
        if _same(stunt.goods, item.category) or _same(stunt.place, campaign.scene.place):
            return stunt
    return None


def _same(one: str, other: str) -> bool:
    first, second = ([word.removesuffix("s") for word in words_of(text)] for text in (one, other))
    return bool(first) and first == second
