"""Starting a campaign, and changing its settings and its cast."""

from msgspec.structs import asdict

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import checked
from gm_tool.model.draft import Draft
from gm_tool.model.records import GENERAL_RESOURCE, Character, Purse, Record, Reservoir, Scene, Settings
from gm_tool.points.rests import at_the_opening
from gm_tool.wealth.chart import standard_chart

STARTING_GENERAL_DICE = 3


def new_campaign(settings: Settings) -> Campaign:
    records: list[Record] = [checked(settings), Scene(), *standard_chart()]
    return Campaign.of(replace(record, id=id) for id, record in enumerate(records, start=1))


def change_settings(campaign: Campaign, settings: Settings) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.set(campaign.settings, **asdict(replace(settings, id=campaign.settings.id)))
    if draft.changes:
        draft.tell("Changed the campaign settings", topic="setup")
    return draft


def add_character(campaign: Campaign, character: Character, purse_name: str = "") -> Draft:
    """Gives them a start in every system, so that one switched on later finds them ready."""
    if not character.name.strip():
        raise Refusal("Give the character a name.")
    draft = Draft(campaign, title=f"{character.name} joined the campaign", reversible=False)
    if any(each.name.casefold() == character.name.casefold() for each in campaign.active):
        draft.forbid(f"Someone is called {character.name} already.")
    character = draft.add(at_the_opening(campaign, character))
    draft.pass_over()
    draft.tell("joined the campaign", character)
    level = campaign.settings.starting_level
    draft.add(Purse(name=purse_name or "Resources", kind="personal", members=(character.id,), level=level))
    draft.tell(f"started at Resources {level}", character, system="wealth")
    draft.add(Reservoir(name=GENERAL_RESOURCE, owner=character.id, dice=STARTING_GENERAL_DICE, general=True))
    draft.tell(
        f"started with {STARTING_GENERAL_DICE} dice of {GENERAL_RESOURCE}", character, system="reservoirs"
    )
    return draft
