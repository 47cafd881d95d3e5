"""Starting a campaign, and changing its settings and its cast."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal, Rule
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import checked
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Character, Record, Scene, Settings
from gm_tool.play.events import ChangedSettings, Joined
from gm_tool.systems import RULE_SYSTEMS


def new_campaign(settings: Settings) -> Campaign:
    records: list[Record] = [checked(settings), Scene()]
    records += [record for system in RULE_SYSTEMS for record in system.starting_records()]
    return Campaign.of((replace(record, id=id) for id, record in enumerate(records, start=1)), RULE_SYSTEMS)


def change_settings(campaign: Campaign, settings: Settings) -> Draft:
    draft = Draft(campaign, reversible=False)
    draft.put(replace(settings, id=campaign.settings.id))
    if draft.changes:
        draft.tell(ChangedSettings())
    return draft


def add_character(campaign: Campaign, character: Character, purse_name: str = "") -> Draft:
    """Gives them a start in every system, so that one switched on later finds them ready."""
    draft = Draft(campaign, reversible=False)
    character = enrol(draft, character)
    for system in campaign.all_systems:
        system.welcome(draft, character, purse_name)
    return draft


def enrol(draft: Draft, character: Character) -> Character:
    if not character.name.strip():
        raise Refusal("Give the character a name.")
    if any(each.name.casefold() == character.name.casefold() for each in draft.campaign.active):
        draft.forbid(Rule(f"Someone is called {character.name} already.", "Choose another name."))
    character = draft.add(character)
    draft.pass_over()
    draft.tell(Joined(Ref.to(character)))
    return character
