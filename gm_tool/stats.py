"""The pieces of a character's sheet, which the window draws as cards and the printer as lines."""

from dataclasses import dataclass
from typing import Literal

SectionKey = Literal[
    "wealth",
    "purses",
    "fate",
    "stunts",
    "reservoirs",
    "points",
    "features",
    "belongings",
    "party_belongings",
    "plans",
]
Tone = Literal["plain", "good", "warn", "bad", "special"]


@dataclass(frozen=True)
class Tag:
    text: str
    tone: Tone = "plain"
    record: int = 0  # what to edit when it is clicked, if not the stat's own record


@dataclass(frozen=True)
class Meter:
    count: int
    limit: int | None = None
    shape: Literal["pips", "dice", "level"] = "pips"
    counts: str = ""  # the resource, which has a colour and an icon

    def __str__(self) -> str:
        plain = (
            self.limit is None
            or self.count > self.limit
            or (self.shape == "level" and self.count == self.limit)
        )
        return f"{self.count}" if plain else f"{self.count} of {self.limit}"


@dataclass(frozen=True)
class Stat:
    title: str
    record: int = 0
    detail: str = ""
    tags: tuple[Tag, ...] = ()
    meter: Meter | None = None
    boxes: int = 0  # invokes or uses, for a pencil to tick
    strong: bool = False
    aside: str = ""  # for paper, which has room at the end of the line

    def __str__(self) -> str:
        head = f"{self.title} {self.meter}" if self.meter else self.title
        return "; ".join(filter(None, [head, self.detail, *(tag.text for tag in self.tags)]))


@dataclass(frozen=True)
class Section:
    key: SectionKey
    title: str
    stats: list[Stat]


def tags(*candidates: tuple[object, str, Tone]) -> tuple[Tag, ...]:
    """The tags whose condition holds."""
    return tuple(Tag(text, tone) for condition, text, tone in candidates if condition)


def secret_tag(secret: bool) -> tuple[object, str, Tone]:
    return secret, "Secret", "plain"
