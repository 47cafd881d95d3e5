from collections import Counter
from collections.abc import Iterator

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Ref
from gm_tool.model.records import (
    GENERAL_RESOURCE,
    Character,
    Record,
    Reservoir,
    Settings,
)
from gm_tool.model.system import Counts, Problem, RuleSystem
from gm_tool.reservoirs.events import BeganToCount, StartedWithDice
from gm_tool.reservoirs.sheet import reservoir_stat
from gm_tool.reservoirs.stocking import owner_of
from gm_tool.reservoirs.using import named, title_of
from gm_tool.stats import Section, Stat
from gm_tool.words import dice

STARTING_DICE = 3


class Reservoirs(RuleSystem):
    key = "reservoirs"
    title = "Reservoirs"
    blurb = "supplies counted in dice"
    kinds = (Reservoir,)
    fields = ("wisdom", "attributes")
    counted = ("dice",)

    def counts(self, campaign: Campaign, record: Record) -> Counts:
        if isinstance(record, Reservoir):
            return {"dice": ("General" if record.general else record.name, record.dice)}
        return {}

    def problems(self, campaign: Campaign) -> Iterator[Problem]:
        for settings in campaign.all(Settings):
            if settings.success_on > settings.die_sides:
                yield settings, f"a d{settings.die_sides} never shows {settings.success_on}"
        names = set()
        for reservoir in campaign.all(Reservoir):
            if (name := (reservoir.owner, reservoir.name.casefold())) in names:
                yield reservoir, f"one owner cannot have two reservoirs called {reservoir.name}"
            names.add(name)
        general = Counter(reservoir.owner for reservoir in campaign.all(Reservoir) if reservoir.general)
        for character in campaign.all(Character):
            if general[character.id] != 1:
                yield character, "a character has exactly one General Resource"

    def by_hand(self, draft: Draft, record: Record, old: Record | None) -> Record:
        if isinstance(record, Reservoir):
            namesake = named(draft.campaign, record.owner, record.name)
            if namesake and namesake.id != record.id:
                raise Refusal(f"{title_of(draft.campaign, namesake)} exists already.")
        return record

    def removing(self, draft: Draft, record: Record) -> None:
        if isinstance(record, Reservoir) and record.general:
            raise Refusal("General Resource cannot be removed.")

    def welcome(self, draft: Draft, character: Character, purse_name: str) -> None:
        general = Reservoir(name=GENERAL_RESOURCE, owner=character.id, dice=STARTING_DICE, general=True)
        draft.tell(StartedWithDice(Ref.to(character), Ref.to(draft.add(general)), STARTING_DICE))

    def arrival(self, campaign: Campaign, record: Record) -> Event | None:
        if isinstance(record, Reservoir):
            return BeganToCount(owner_of(campaign, record), Ref.to(record), record.dice)
        return None

    def commands(self) -> list[Command]:
        from gm_tool.reservoirs.commands import COMMANDS

        return COMMANDS

    def sections(self, campaign: Campaign, character: Character) -> list[Section]:
        shared = [] if character.gms_own else self.shared(campaign)
        return [Section("reservoirs", "Reservoirs", self.at_a_glance(campaign, character) + shared)]

    def at_a_glance(self, campaign: Campaign, character: Character) -> list[Stat]:
        return list(map(reservoir_stat, campaign.owned(Reservoir, character.id)))

    def shared(self, campaign: Campaign) -> list[Stat]:
        return list(map(reservoir_stat, campaign.owned(Reservoir, None)))

    def byline(self, character: Character) -> list[str]:
        return [
            f"{name} {value}" for name, value in {"Wisdom": character.wisdom, **character.attributes}.items()
        ]

    def in_brief(self, campaign: Campaign, character: Character) -> str:
        return f"General Resource: {dice(campaign.general_resource(character.id).dice)}"
