"""How something that a GM can type is declared. docs/commands.md describes the patterns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack, cast

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Record
from gm_tool.model.slots import Named, Quantity, Slot

T = TypeVar("T")
Rule = Callable[[Campaign], Draft]


class Misfit(Refusal):
    """The words do not fit together, as a feature and someone who lacks it. A reading as close may."""


@dataclass(frozen=True)
class Answer:
    text: str


class Step(ABC):
    """An act that is not yet a draft, since it waits for dice or for a choice."""

    @abstractmethod
    def preview(self) -> str: ...

    def finish(self, rng: Random) -> Draft:
        """With nobody to ask. Refuses if a choice is left."""
        raise Refusal(f"That has to be done in the window. {self.preview()}")

    def plain(self) -> Draft | None:
        """Its draft, if it turns out to wait for nothing."""
        return None

    def at_worst(self) -> Draft | None:
        """Its draft should every die fail, if that can be told."""
        return self.plain()

    def noted(self, note: str) -> "Step":
        """With a note for its entry, if it can carry one."""
        return self

    def alongside(self, campaign: Campaign, steps: Sequence["Step"]) -> "Step | None":
        """All the acts of one line, of which this is the first, as one step if they are of its own kind."""
        return None

    def among(self, campaign: Campaign, acts: Sequence["Step | Rule"]) -> "Step":
        """The acts of one line, of which this is the first to wait, as one step."""
        raise Refusal(f"Type this on a line of its own. {self.preview()}")


@dataclass(frozen=True)
class Ruling:
    """New versions of records, set by hand."""

    records: Sequence[Record]
    note: str = ""


Action = Draft | Step | Answer


class Filled(NamedTuple):
    value: Any
    words: str  # as they would best be typed
    plural: bool = False


@dataclass(frozen=True)
class Said:
    """What was typed, slot by slot."""

    campaign: Campaign
    filled: Mapping[Slot[Any], Filled]
    selected: int | None = None

    def __contains__(self, slot: Slot[Any]) -> bool:
        return slot in self.filled

    def __getitem__(self, slot: Slot[T]) -> T:
        return cast(T, 1 if isinstance(slot, Quantity) and slot not in self else self.filled[slot].value)

    def get(self, slot: Slot[T], otherwise: T) -> T:
        return cast(T, self.filled[slot].value) if slot in self else otherwise


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    phrases: Sequence[str]  # the first is the usual form
    run: Callable[[Said], Action | Ruling]
    asks: bool = False
    examples: Sequence[str] = ()
    fallbacks: Sequence[str] = ()  # phrases that give way to any other reading as close
    guesses: Sequence[str] = ()  # phrases that are offered, and never taken unless chosen
    gist: tuple[str, str] | None = None  # its senses and its thing, for a line that fits no phrase
    applies: Callable[[Campaign], object] = lambda _: True
    of_the_party: Callable[[Said], bool] = lambda _: False  # so that nobody need be named
    needs_campaign: bool = True
    invitation: Callable[[Campaign], str] = lambda _: ""  # an example with this campaign's names
    with_enemies: bool = False  # they have points and features, and nothing else


class Lack(NamedTuple):
    """What to say of a line that fits the pattern, has no reading, and names nothing of the slot's."""

    slot: Named[Any]
    pattern: str
    advice: str


class _Details(TypedDict, total=False):
    examples: Sequence[str]
    fallbacks: Sequence[str]
    guesses: Sequence[str]
    gist: tuple[str, str]
    applies: Callable[[Campaign], object]
    of_the_party: Callable[[Said], bool]
    needs_campaign: bool
    invitation: Callable[[Campaign], str]


class Commands(list[Command]):
    """A module's commands, each declared by decorating the function that it runs."""

    def act(
        self, name: str, *phrases: str, **details: Unpack[_Details]
    ) -> Callable[[Callable[[Said], Draft | Step | Ruling]], None]:
        return lambda run: self.append(Command(name, phrases, run, **details))

    def question(
        self, name: str, *phrases: str, **details: Unpack[_Details]
    ) -> Callable[[Callable[[Said], Answer]], None]:
        return lambda run: self.append(Command(name, phrases, run, asks=True, **details))
