from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command, Lack
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Ref
from gm_tool.model.passage import Passage, Stretch
from gm_tool.model.records import (
    GENERAL_RESOURCE,
    Character,
    DaysWithout,
    Plan,
    Record,
    Reservoir,
    Settings,
)
from gm_tool.model.sale import Gain, Sale
from gm_tool.model.system import Counts, Problem, RuleSystem
from gm_tool.reservoirs import journey_events  # noqa: F401 - every kind of event must be known to open a file
from gm_tool.reservoirs.daily import like_its_row
from gm_tool.reservoirs.events import BeganToCount, StartedWithDice
from gm_tool.reservoirs.gains import general_resource
from gm_tool.reservoirs.sheet import reservoir_stats
from gm_tool.reservoirs.stocking import owner_of
from gm_tool.reservoirs.using import named, title_of
from gm_tool.stats import Section, Stat
from gm_tool.words import dice, signed

if TYPE_CHECKING:
    from gm_tool.model.typed_sheet import Box

STARTING_DICE = 3


class Reservoirs(RuleSystem):
    key = "reservoirs"
    title = "Reservoirs"
    blurb = "supplies counted in dice"
    terms = "reservoir reservoirs risk chest portion portions refill"
    kinds = (Reservoir, DaysWithout)
    lapsing = (DaysWithout,)
    plans = ("dice",)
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
        for character in campaign.cast:
            if general[character.id] != 1:
                yield character, "a character has exactly one General Resource"

    def by_hand(self, draft: Draft, record: Record, old: Record | None) -> Record:
        if isinstance(record, Reservoir):
            namesake = named(draft.campaign, record.owner, record.name)
            if namesake and namesake.id != record.id:
                raise Refusal(f"{title_of(draft.campaign, namesake)} exists already. Choose another name.")
            if old is None:
                return like_its_row(draft.campaign, record)
        return record

    def removing(self, draft: Draft, record: Record) -> None:
        if isinstance(record, Reservoir) and record.general:
            raise Refusal("General Resource cannot be removed. Set its dice to 0 instead.")

    def has_lapsed(self, campaign: Campaign, record: Record, day: int) -> bool:
        return isinstance(record, DaysWithout) and day < campaign.today

    def welcome(self, draft: Draft, character: Character, purse_name: str) -> None:
        general = Reservoir(name=GENERAL_RESOURCE, owner=character.id, dice=STARTING_DICE, general=True)
        draft.tell(StartedWithDice(Ref.to(character), Ref.to(draft.add(general)), STARTING_DICE))

    def arrival(self, campaign: Campaign, record: Record) -> Event | None:
        if isinstance(record, Reservoir):
            return BeganToCount(owner_of(campaign, record), Ref.to(record), record.dice)
        return None

    def passage(self, stretch: Stretch) -> Passage:
        from gm_tool.reservoirs.journey import Journey

        return Journey(stretch)

    def terms_of(self, campaign: Campaign, plan: Plan) -> str:
        whose = f"{GENERAL_RESOURCE} each" if len(plan.members) != 1 else GENERAL_RESOURCE
        if plan.reservoir is not None:
            whose = campaign.get(Reservoir, plan.reservoir).name
        return f"{signed(plan.dice)} {whose}"

    def gains(self, campaign: Campaign, sale: Sale) -> list[Gain]:
        return [general_resource(campaign, sale)]

    def boxes(self) -> "list[Box]":
        from gm_tool.reservoirs.boxes import BOXES

        return BOXES

    def adopt(self, draft: Draft, source: Campaign, record: Record) -> Record:
        return like_its_row(draft.campaign, record) if isinstance(record, Reservoir) else record

    def commands(self) -> list[Command]:
        from gm_tool.reservoirs import commands, row_commands

        return [*commands.COMMANDS, *row_commands.COMMANDS]

    def lacks(self) -> list[Lack]:
        from gm_tool.reservoirs.uncounted import UNCOUNTED

        return [UNCOUNTED]

    def sections(self, campaign: Campaign, character: Character) -> list[Section]:
        shared = [] if character.gms_own else self.shared(campaign)
        return [Section("reservoirs", "Reservoirs", self.at_a_glance(campaign, character) + shared)]

    def at_a_glance(self, campaign: Campaign, character: Character) -> list[Stat]:
        return reservoir_stats(campaign, character.id)

    def shared(self, campaign: Campaign) -> list[Stat]:
        return reservoir_stats(campaign, None)

    def byline(self, character: Character) -> list[str]:
        return [
            f"{name} {value}" for name, value in {"Wisdom": character.wisdom, **character.attributes}.items()
        ]

    def amount(self, field: str, name: str, count: int) -> str:
        return f"{dice(count)} of {GENERAL_RESOURCE if name == 'General' else name}" * (field == "dice")

    def reminder(self, settings: Settings) -> Sequence[tuple[str, str]]:
        rerolls = " Re-roll up to your Wisdom of those that fail."
        return (
            (
                "A die",
                f"is a d{settings.die_sides}. Roll {settings.success_on} or more to keep it, or it is lost.",
            ),
            ("To spend", "roll as many dice as the Risk." + rerolls * settings.wisdom_rerolls),
            ("A portion", "is one die." + rerolls * (settings.wisdom_rerolls and settings.portion_rerolls)),
            ("To find an item", f"in your pack, spend {GENERAL_RESOURCE}."),
        )

    def in_brief(self, campaign: Campaign, character: Character) -> str:
        return f"General Resource: {dice(campaign.general_resource(character.id).dice)}"
