"""A newcomer and the purses that the others share."""

from collections.abc import Iterable

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Character, Purse
from gm_tool.wealth.table_events import TookAShare


def on_offer(campaign: Campaign) -> dict[Purse, bool]:
    """The purses that players use, and whether a newcomer usually would: if the whole party does."""
    party = {each.id for each in campaign.party}
    return {
        purse: party <= set(purse.members)
        for purse in campaign.all(Purse)
        if purse.kind != "personal" and not purse.used_up and not party.isdisjoint(purse.members)
    }


def admit(draft: Draft, purses: Iterable[Purse]) -> Draft:
    """Goes on with the draft that adds a character."""
    newcomer = draft.campaign.character(max(draft.campaign.table(Character)))
    for purse in map(draft.now, purses):
        draft.put(replace(purse, members=(*purse.members, newcomer.id)))
        draft.tell(TookAShare(Ref.to(newcomer), Ref.to(purse)))
    return draft
