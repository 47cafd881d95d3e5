"""The gaps in a phrase. A slot goes into an f-string, and `Said` gives its value back with its type."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar
from weakref import WeakValueDictionary

from gm_tool.model.campaign import Campaign

T = TypeVar("T")


class Slot(Generic[T]):
    by_mark: ClassVar[WeakValueDictionary[str, "Slot[Any]"]] = WeakValueDictionary()

    def __init__(self, label: str) -> None:
        self.label = label  # stands for it in the manual
        self.by_mark[str(self)] = self

    def __str__(self) -> str:
        return f"<{id(self)}>"


class Named(Slot[T]):
    """One of the campaign's things, by its name.

    A "closed" list has all that could be meant, so part of a name will do. An "open" one, such as the chart,
    lacks much that a GM may ask for, so a near miss is only a guess. A "whole" one takes no near miss.
    """

    def __init__(
        self,
        label: str,
        things: Callable[[Campaign], Iterable[tuple[str, T]]],
        reach: Literal["closed", "open", "whole"] = "closed",
        *,
        alters_meaning: bool = True,
        verb: bool = False,
        counted: bool = False,
    ) -> None:
        super().__init__(label)
        self.things, self.reach = things, reach
        self.alters_meaning = alters_meaning  # so free text must not swallow one of these names
        self.verb = verb  # a name may be one, as in "the king is roaring"
        self.counted = counted  # 2 Spears, but 2 Water


class Several(Slot[tuple[T, ...]]):
    """One or more, with "and" or commas between them, or also nothing if they may be `run_together`."""

    def __init__(self, each: Named[T], *, run_together: bool = False) -> None:
        super().__init__(each.label)
        self.each, self.run_together = each, run_together


class OneOf(Slot[T]):
    """The value of whichever pattern was typed."""

    def __init__(self, label: str, patterns: Mapping[str, T]) -> None:
        super().__init__(label)
        self.patterns = patterns


class Quantity(Slot[int]):
    """In digits or words. It is 1 where a phrase leaves it out; "a" and "another" are 1 if it `counts`."""

    def __init__(self, label: str, *, counts: bool = True) -> None:
        super().__init__(label)
        self.counts = counts


class FreeText(Slot[str]):
    """The GM's own words. Unless they are in quotes, any that might alter the meaning make a reading a guess.

    "marked" text follows a word such as "because". "bare" text has none, so may hold no word of any phrase.
    A "title" may hold no verb of one, and its words with a capital are trusted. A "proper" title needs one.
    A "thing" ends where a circumstance begins. An "agent" is no person's name: "the priest", or "rats".
    A "deed" begins with a verb that no phrase has, and a "manner" with one in -ing.
    "gear" follows a number and ends in a noun such as "potion".
    "unknown" is a word or two that no phrase has, and no name on a closed list.
    "verbatim" is the rest of the line, whatever it says.
    """

    def __init__(
        self,
        label: str,
        kind: Literal[
            "marked",
            "bare",
            "title",
            "proper",
            "thing",
            "gear",
            "agent",
            "deed",
            "manner",
            "unknown",
            "verbatim",
        ],
        *,
        literal: bool = False,
    ) -> None:
        super().__init__(label)
        self.kind = kind
        self.literal = literal  # a real thing or place, so not "the pace" that someone picks up
