"""Resource dice: what is to be rolled, and how it fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Literal

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.records import Settings, Value
from gm_tool.words import counted, dice

Fate = Literal["kept", "rerolled", "lost"]


@dataclass(frozen=True)
class Throw:
    """The same whoever rolled. A roll or re-roll that was typed as a count has no faces."""

    successes: int
    saved: int = 0  # successes among the re-rolls
    faces: tuple[int, ...] = ()
    second_faces: tuple[int, ...] = ()

    @property
    def kept(self) -> int:
        return self.successes + self.saved


@dataclass(frozen=True)
class Pool:
    label: str  # whose dice they are
    size: int
    rerolls: int
    settings: Settings

    def __post_init__(self) -> None:
        if not 0 <= self.size <= limits.DICE_IN_A_ROLL:
            raise Refusal(f"One roll takes from 0 to {limits.DICE_IN_A_ROLL} dice.")

    def rerolled(self, successes: int) -> int:
        return min(self.rerolls, self.size - successes)

    def roll(self, rng: Random) -> Throw:
        faces = self.rolled_faces(self.size, rng)
        return self.showing(faces, self.rolled_faces(self.rerolled(self.successes(faces)), rng))

    def rolled_faces(self, count: int, rng: Random) -> list[int]:
        return [rng.randint(1, self.settings.die_sides) for _ in range(count)]

    def showing(self, faces: list[int], again: list[int] | None = None) -> Throw:
        return Throw(self.successes(faces), self.successes(again or []), tuple(faces), tuple(again or ()))

    def check(self, throw: Throw) -> None:
        if not 0 <= throw.successes <= self.size:
            raise Refusal(
                f"{dice(self.size)} cannot show {counted(throw.successes, 'success', 'successes')}."
            )
        if not 0 <= throw.saved <= self.rerolled(throw.successes):
            raise Refusal(f"Only {dice(self.rerolled(throw.successes))} could be re-rolled.")

    def fates(self, throw: Throw) -> list[tuple[int | None, Fate]]:
        """Each die with what became of it, the re-rolls last."""
        again = self.rerolled(throw.successes)
        first: list[Fate] = ["kept"] * throw.successes
        first += ["rerolled"] * again
        first += ["lost"] * (self.size - len(first))
        second: list[Fate] = ["kept"] * throw.saved
        second += ["lost"] * (again - throw.saved)
        return [
            *zip_longest(sorted(throw.faces, reverse=True), first),
            *zip_longest(sorted(throw.second_faces, reverse=True), second),
        ]

    def fell(self, throw: Throw) -> "Fall":
        settings = self.settings
        again = self.rerolled(throw.successes)
        return Fall(
            self.size,
            throw.kept,
            throw.faces,
            again,
            throw.saved,
            throw.second_faces,
            settings.die_sides,
            settings.success_on,
        )

    def successes(self, faces: list[int]) -> int:
        return sum(face >= self.settings.success_on for face in faces)


class Fall(Value, frozen=True):
    """A throw as the journal keeps it, with the die that was then the rule."""

    size: int
    kept: int
    faces: tuple[int, ...] = ()
    rerolled: int = 0
    saved: int = 0
    second_faces: tuple[int, ...] = ()
    die_sides: int = 6
    success_on: int = 4

    def __str__(self) -> str:
        if not self.faces:
            return f"{self.kept} of {self.size}" if self.size else ""
        first, second = (" ".join(map(str, faces)) for faces in (self.faces, self.second_faces))
        return f"{first}, then {second or f'{self.saved} of {self.rerolled}'}" if self.rerolled else first

    @property
    def working(self) -> str:
        again = f", {self.rerolled} re-rolled with Wisdom" * bool(self.rerolled)
        return f"{dice(self.size)} ({describe_die(self)}){again}: {self.kept} kept"


def describe_die(rule: Settings | Fall) -> str:
    return f"d{rule.die_sides}, keeps on {rule.success_on}+"


# A portion's die and any re-roll, as a journey keeps them: the faces, or these where none was typed.
Portion = tuple[int, ...]
KEPT, LOST = -1, 0
_MOST_TOLD = 120


def is_lost(portion: Portion, settings: Settings) -> bool:
    return portion[-1] != KEPT and portion[-1] < settings.success_on


def describe_portions(portions: Sequence[Portion]) -> str:
    told = (
        "→".join({KEPT: "kept", LOST: "lost"}.get(face, str(face)) for face in each)
        for each in portions[:_MOST_TOLD]
    )
    return " ".join(told) + f" and {len(portions) - _MOST_TOLD:,} more" * (len(portions) > _MOST_TOLD)
