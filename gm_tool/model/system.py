"""What a rule system offers the rest of the program, which loops over the systems and names none."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gm_tool.model.event import Event
from gm_tool.model.passage import Passage, Stretch
from gm_tool.model.records import Belonging, Character, Plan, PlanKind, Record, Settings, System
from gm_tool.stats import Section, Stat

if TYPE_CHECKING:
    from gm_tool.model.campaign import Campaign
    from gm_tool.model.command import Command, Lack
    from gm_tool.model.draft import Draft
    from gm_tool.model.sale import Gain, Sale
    from gm_tool.model.typed_sheet import Box

# The numbers of a record that a ledger follows: field → (what players call it, how many).
Counts = dict[str, tuple[str, int]]
Problem = tuple[Record | None, str]


class RuleSystem:
    """Each method does nothing until a system has something to say."""

    key: System
    title: str
    blurb: str
    terms: str = ""  # typed words that are its own, by which to say that it is off
    kinds: tuple[type[Record], ...] = ()  # the records that are its own
    fields: tuple[str, ...] = ()  # its share of the records that all systems use
    lapsing: tuple[type[Record], ...] = ()  # those of its records that end by themselves
    counted: tuple[str, ...] = ()  # the fields that `counts` reports
    plans: tuple[PlanKind, ...] = ()  # the kinds that it sees to when they fall due

    # Counters and limits. These hold for a system that is off too, so that its data stays sound.

    def counts(self, campaign: "Campaign", record: Record) -> Counts:
        return {}

    def problems(self, campaign: "Campaign") -> Iterator[Problem]:
        """What nobody can allow, after an action or in a file."""
        yield from ()

    def keep_limits(self, draft: "Draft") -> None:
        """Runs at the end of every event."""

    def caps_passed(self, campaign: "Campaign", record: Record, old: Record | None) -> Iterator[str]:
        """The rules that the GM would overrule by making `old` into `record`."""
        yield from ()

    def by_hand(self, draft: "Draft", record: Record, old: Record | None) -> Record:
        """Vets what the GM has made of a record, and returns what to store."""
        return record

    def removing(self, draft: "Draft", record: Record) -> None:
        """Refuses a removal by hand, or does what goes with it."""

    def resting_on(self, campaign: "Campaign", record: Record) -> Record | None:
        """A later record that a reversal would leave hanging by taking this one away."""
        return None

    def has_lapsed(self, campaign: "Campaign", record: Record, day: int) -> bool:
        """Whether a record that was removed on this day would have ended by now in any case."""
        return False

    # Play.

    def starting_records(self) -> Iterable[Record]:
        return ()

    def welcome(self, draft: "Draft", character: Character, purse_name: str) -> None:
        """Gives a new character their start."""

    def boxes(self) -> "list[Box]":
        """Its share of the form for a whole character. Imported on use."""
        return []

    def adopt(self, draft: "Draft", source: "Campaign", record: Record) -> Record:
        """Fits in what a newcomer brings from another campaign, and returns what to store."""
        return record

    def begin_session(self, draft: "Draft") -> None:
        pass

    def arrival(self, campaign: "Campaign", record: Record) -> Event | None:
        """What a new record is in play. With no event, adding it is a ruling."""
        return None

    def gains(self, campaign: "Campaign", sale: "Sale") -> "Iterable[Gain]":
        """What it could give for goods that are sold."""
        return ()

    def appraisal(self, campaign: "Campaign", sale: "Sale") -> str:
        """Why the first offer is what it is."""
        return ""

    def effects(self, campaign: "Campaign", items: list[Belonging]) -> dict[int, str]:
        """In words, by id, for those whose use does more than use them up, and so is the system's affair."""
        return {}

    def commands(self) -> "list[Command]":
        """What can be typed. Imported on use, which keeps start-up short."""
        return []

    def lacks(self) -> "list[Lack]":
        """What must be set up before some of that can be typed. Imported on use."""
        return []

    # As days pass. What lasts runs out even while its system is off.

    def passage(self, stretch: Stretch) -> Passage:
        """Its part in one skip."""
        return Passage(stretch)

    def terms_of(self, campaign: "Campaign", plan: Plan) -> str:
        """What a plan of one of its kinds comes to, in a few words."""
        return ""

    # Sheets.

    def sections(self, campaign: "Campaign", character: Character) -> list[Section]:
        return []

    def at_a_glance(self, campaign: "Campaign", character: Character) -> list[Stat]:
        """What is the character's own and runs out."""
        return []

    def shared(self, campaign: "Campaign") -> list[Stat]:
        return []

    def coming(self, campaign: "Campaign") -> list[tuple[int, str, int]]:
        """Each day on which something falls due, with its words and its record."""
        return []

    def amount(self, field: str, name: str, count: int) -> str:
        """So many of one of its counters, as a recap words a gain or a loss. Nothing, if it is not news."""
        return ""

    def reminder(self, settings: Settings) -> Sequence[tuple[str, str]]:
        """Its rules in brief, for players, each under a name."""
        return ()

    def byline(self, character: Character) -> list[str]:
        return []

    def in_brief(self, campaign: "Campaign", character: Character) -> str:
        """A few words for a list of characters."""
        return ""
