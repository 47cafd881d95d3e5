"""Four Fate dice, and what a total means."""

import re
from collections import Counter
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Annotated, NamedTuple

from msgspec import Meta

from gm_tool.errors import Refusal
from gm_tool.words import signed

SYMBOLS = {-1: "−", 0: "0", 1: "+"}
_TYPED_FACES = {"+": 1, "-": -1, "0": 0, "o": 0, "_": 0, ".": 0}
_WAYS = Counter(map(sum, product(SYMBOLS, repeat=4)))


class Outcome(Enum):
    failure = "failure"
    tie = "tie"
    success = "success"
    style = "success with style"

    @classmethod
    def of(cls, shifts: int) -> "Outcome":
        if shifts >= 3:
            return cls.style
        return cls.success if shifts > 0 else cls.tie if shifts == 0 else cls.failure


class FateDice(NamedTuple):
    total: int
    faces: tuple[Annotated[int, Meta(ge=-1, le=1)], ...] = ()  # unknown when only the total was typed

    @classmethod
    def showing(cls, *faces: int) -> "FateDice":
        return cls(sum(faces), faces)

    @classmethod
    def rolled(cls, rng: Random) -> "FateDice":
        return cls.showing(*(rng.randint(-1, 1) for _ in range(4)))

    @classmethod
    def typed(cls, text: str) -> "FateDice":
        text = re.sub("[−–—]", "-", text).lower()
        numbers = re.findall(r"[+-]?1|0", text)
        compact = re.sub(r"[\s,]", "", text)
        if len(compact) == 4 and set(compact) <= set(_TYPED_FACES):
            return cls.showing(*(_TYPED_FACES[face] for face in compact))
        if len(numbers) == 4 and "".join(numbers) == compact:
            return cls.showing(*map(int, numbers))
        if re.fullmatch(r"[+-]?[0-4]", compact):
            return cls(int(compact))
        raise Refusal("Type the total of the dice, from −4 to +4, or their four faces, such as + − 0 +.")

    def __str__(self) -> str:
        return " ".join(SYMBOLS[face] for face in self.faces) or f"total {signed(self.total)}"


@cache
def odds(difficulty: int, bonus: int) -> dict[Outcome, Fraction]:
    ways = dict.fromkeys(Outcome, 0)
    for total, count in _WAYS.items():
        ways[Outcome.of(total + bonus - difficulty)] += count
    return {outcome: Fraction(count, 81) for outcome, count in ways.items()}


def success_in(chances: dict[Outcome, Fraction]) -> Fraction:
    """The one figure that is called success anywhere: with style or without."""
    return chances[Outcome.success] + chances[Outcome.style]
