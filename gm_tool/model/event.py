"""An event is a fact: what happened, to whom, with which dice. It is put into words only when it is shown."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, get_args

from msgspec import Meta
from msgspec.structs import fields

from gm_tool.limits import Day, Id
from gm_tool.model.records import Record, System, Value, name_of
from gm_tool.words import capitalised, listed

# An aside is in no ledger. It only says what Undo would take back.
Topic = Literal["play", "purchase", "upkeep", "ruling", "note", "time", "session", "setup", "aside"]
# What a recap makes of an event. A story is told, and a gain is its subject, for its actor. The balances of
# all but bookkeeping count towards what was gained and lost.
Role = Literal["story", "gain", "tally", "bookkeeping"]
Text = Annotated[str, Meta(max_length=100_000)]

_HEADLINED = 3
_FIRST = ("quantity", 0, 1)


class Ref(Value, frozen=True, array_like=True):
    """A record, with the name that it had at the time. While it is secret, so is the event."""

    id: Id  # 0 for something that the campaign does not track
    name: Text

    @classmethod
    def to(cls, record: Record) -> Self:
        return cls(record.id, name_of(record))


class Mention(Ref, frozen=True):
    """A record on the edge of an event. While it is secret, players get the event with no name here."""

    def or_else(self, stand_in: str) -> str:
        return self.name or stand_in


class Balance(Value, frozen=True, array_like=True):
    record: Id
    field: Text
    name: Text
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.name} {self.before} → {self.after}"


class Words(NamedTuple):
    text: str  # follows the actor's name, if there is one
    actor: Ref | None = None
    subject: str = ""  # the part of the text that deserves emphasis
    dice: str = ""
    working: str = ""  # how the outcome came about

    @property
    def sentence(self) -> str:
        return f"{self.actor.name} {self.text}" if self.actor else self.text

    def told_to(self, character: int | None) -> str:
        """A character's own ledger needs no name in front of what they did."""
        return capitalised(self.text) if self.actor and self.actor.id == character else self.sentence


def _tag(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Event(Value, frozen=True, kw_only=True, tag=_tag):
    """A kind of event adds its own facts. The draft fills in these."""

    day: Day = 0
    date: Text = ""  # as the calendar then called the day
    system: System | None = None
    who: tuple[Id, ...] = ()  # whose ledgers show it
    balances: tuple[Balance, ...] = ()
    overruled: Text = ""  # the rule that the GM set aside, in the words that they accepted
    did: tuple[Id, Id] | None = None  # the slice of the entry's changes that is its own
    reverses: Id = 0  # the entry from which it is copied, when it takes that back

    minor: ClassVar[bool] = False  # left out of its entry's headline
    lasting: ClassVar[bool] = False  # it sums up the days of a skip, and is dated by the last of them

    def words(self) -> Words:
        raise NotImplementedError

    def topic(self) -> Topic:
        return "play"

    def days_passed(self) -> int:
        return 0

    def gm_only(self) -> bool:
        return False

    def resets(self) -> bool:
        """Whether the counts that it moved no longer depend on what they were before."""
        return False

    def covers(self, record: int, field: str) -> bool:
        """Whether it resets this field even when that already stands where it would be put."""
        return False

    def echoes(self) -> bool:
        """Whether the event before it has said as much, from the other side."""
        return False

    def is_blank(self) -> bool:
        """Whether it has nothing to tell, now that its secret mentions have been taken out."""
        return False

    def news(self, alike: Sequence[Self]) -> str:
        """What the headline of a skip says of all its events of this kind."""
        return ""

    def role(self) -> Role:
        return "tally"

    def folds_by(self) -> Hashable:
        """A day's events of a kind that agree in this are one line on paper. None: they must read alike."""
        return None

    def folded(self, alike: Sequence[Self]) -> Words:
        """That line, for two or more. If it has an actor, it follows the names of all of theirs."""
        raise NotImplementedError

    def part(self) -> Hashable:
        """The events of an entry that share a part can be reversed without the rest. None has no part."""
        return None

    def headline(self, events: Sequence["Event"]) -> str:
        """For an entry that ends with this event."""
        doers: dict[str, list[str]] = {}
        for event in events:
            words = event.words()
            doers.setdefault(words.text, []).append(words.actor.name if words.actor else "")
        lines = []
        for text, names in doers.items():
            cast = dict.fromkeys(names)
            times = len(names) // len(cast)
            lines.append(f"{listed(cast)} {text}".strip() + f" ×{times}" * (times > 1))
        more = len(lines) - _HEADLINED
        return "; ".join(lines[:_HEADLINED]) + f"; and {more} more" * (more > 0)

    def told(self) -> Words:
        words = self.words()
        return Words(f"Reversed: {words.sentence}") if self.reverses else words

    def kind(self) -> Topic:
        return "ruling" if self.reverses else self.topic()

    def about(self) -> list[int]:
        """It is as secret as any of these records and entries."""
        return [ref.id for ref in refs_in(self) if type(ref) is Ref] + [self.reverses]

    @property
    def sentence(self) -> str:
        return self.told().sentence

    @property
    def change(self) -> str:
        return change_of(self.balances)


def change_of(balances: Iterable[Balance]) -> str:
    # "Bought Sword" says all that "Sword 0 → 1" would.
    return ", ".join([str(each) for each in balances if (each.field, each.before, each.after) != _FIRST])


def kinds_of(event: type[Event] = Event) -> list[type[Event]]:
    """Every kind that has been defined."""
    return [kind for each in event.__subclasses__() for kind in kinds_of(each)] or [event]


def _holds_refs(kind: object) -> bool:
    if isinstance(kind, type) and issubclass(kind, Value):
        return issubclass(kind, Ref) or bool(ref_fields(kind))
    return any(map(_holds_refs, get_args(kind)))


@cache
def ref_fields(kind: type[Value]) -> list[str]:
    """The fields in which refs can be found, however deep, so that no kind of event can forget one."""
    return [field.name for field in fields(kind) if _holds_refs(field.type)]


def refs_in(value: object) -> Iterator[Ref]:
    if isinstance(value, Ref):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from refs_in(each)
    elif isinstance(value, Value):
        for field in ref_fields(type(value)):
            yield from refs_in(getattr(value, field))
