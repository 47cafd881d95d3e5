"""Where the party is, who is at the table, which game session it is, and what the GM writes of it."""

from collections.abc import Collection

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Set
from gm_tool.model.event import Ref
from gm_tool.model.journal import Journal
from gm_tool.model.noted import Noted
from gm_tool.model.records import Character, GameSession
from gm_tool.play.events import Attended, PartyMoved, SessionBegan, SessionDescribed
from gm_tool.wealth.places import place_called


def move_to(campaign: Campaign, place: str) -> Draft:
    place = known.name if (known := place_called(campaign, place)) else place
    draft = Draft(campaign, reversible=False)
    draft.put(replace(campaign.scene, place=place))
    if draft.changes:
        draft.tell(PartyMoved(place))
    return draft


def places_visited(journal: Journal) -> list[str]:
    """Lately, the most recent first."""
    changes = (
        change for entry in journal[:-20_000:-1].holding('"field":"place"') for change in entry.changes
    )
    places = (change.new for change in changes if isinstance(change, Set) and change.field == "place")
    return list(dict.fromkeys(place for place in places if place and isinstance(place, str)))


def mark_absent(campaign: Campaign, character: Character, absent: bool) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.put(replace(draft.now(character), absent=absent))
    if draft.changes:
        draft.tell(Attended(Ref.to(character), absent))
    return draft


def next_session(campaign: Campaign) -> GameSession:
    return campaign.game_session(campaign.scene.session + 1)


def new_session(campaign: Campaign, absent: Collection[int] = (), called: GameSession | None = None) -> Draft:
    """`called` is the next session with the number, title and notes that the GM gives it."""
    session = called or next_session(campaign)
    draft = Draft(campaign, reversible=False)
    draft.put(replace(campaign.scene, session=session.session))
    _store(draft, session)
    for character in campaign.party:
        draft.put(replace(character, absent=character.id in absent))
    draft.pass_over()
    draft.tell(SessionBegan(session.number), [character.id for character in campaign.active])
    for system in campaign.systems:
        system.begin_session(draft)
    return draft


def describe_session(campaign: Campaign, session: GameSession) -> Draft:
    """Its number, title and notes. Later sessions count on from it."""
    draft = Draft(campaign, reversible=False)
    _store(draft, session)
    if draft.changes:
        draft.tell(SessionDescribed(session.number, campaign.game_session(session.session).number))
    return draft


def _store(draft: Draft, session: GameSession) -> None:
    if session != draft.campaign.game_session(session.session):
        (draft.put if session.id else draft.add)(session)


def write(campaign: Campaign, text: str, who: Collection[int] = (), secret: bool = False) -> Draft:
    """A free line in the journal, and in the ledgers of `who` or else of the whole party."""
    if not (text := text.strip()):
        raise Refusal("Write what happened.")
    if len(text) > limits.NOTE_LENGTH:
        raise Refusal(f"A journal line cannot be longer than {limits.NOTE_LENGTH:,} characters.")
    draft = Draft(campaign)
    if secret:
        draft.conceal()
    readers = [campaign.character(id) for id in who] or campaign.party
    draft.tell(Noted(text, filed_under="note"), [each.id for each in readers])
    return draft
