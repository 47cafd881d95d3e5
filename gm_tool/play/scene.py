"""Where the party is, who is at the table, and which game session it is."""

from collections.abc import Collection, Sequence

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Entry
from gm_tool.model.records import Character


def move_to(campaign: Campaign, place: str) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.put(replace(campaign.scene, place=place))
    if draft.changes:
        draft.say(
            f"The party came to {place}" if place else "The party moved on", subject=place, topic="time"
        )
    return draft


def places_visited(journal: Sequence[Entry]) -> list[str]:
    """Lately, the most recent first."""
    events = (event for entry in reversed(journal[-2000:]) for event in entry.events)
    return list(
        dict.fromkeys(filter(None, (event.told().subject for event in events if event.kind() == "time")))
    )


def mark_absent(campaign: Campaign, character: Character, absent: bool) -> Draft:
    draft = Draft(
        campaign, title=f"{character.name} is {'absent' if absent else 'here'} tonight", reversible=False
    )
    draft.put(replace(draft.now(character), absent=absent))
    return draft


def new_session(campaign: Campaign, absent: Collection[int] = ()) -> Draft:
    number = campaign.scene.session + 1
    draft = Draft(campaign, title=f"Game session {number} began", reversible=False)
    draft.put(replace(campaign.scene, session=number))
    for character in campaign.party:
        draft.put(replace(character, absent=character.id in absent))
    draft.pass_over()
    draft.say(
        draft.title, subject=f"Game session {number}", topic="session", who=[c.id for c in campaign.active]
    )
    for system in campaign.systems:
        system.begin_session(draft)
    return draft


def write(campaign: Campaign, text: str, who: Collection[int] = (), secret: bool = False) -> Draft:
    """A free line in the journal, and in the ledgers of `who` or else of the whole party."""
    if not text.strip():
        raise Refusal("Write what happened.")
    draft = Draft(campaign)
    if secret:
        draft.conceal()
    draft.say(text.strip(), who=who or [each.id for each in campaign.party], about=who)
    return draft
