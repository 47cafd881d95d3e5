"""A roll of the Fate dice as the journal keeps it, and what it did to a purse."""

from typing import Literal

from gm_tool.model.event import Mention, Text
from gm_tool.model.records import Value
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.words import signed

INVOKE_BONUS = 2


class Invoked(Value, frozen=True):
    aspect: Mention
    paid: bool = False  # with a fate point
    reroll: FateDice | None = None  # instead of the bonus
    lender: Mention | None = None

    @property
    def name(self) -> str:
        return self.aspect.or_else("an aspect") + " (a fate point)" * self.paid + lent_by(self.lender)


def lent_by(lender: Mention | None) -> str:
    return f" (lent by {lender.or_else('someone')})" if lender else ""


class Working(Value, frozen=True):
    first: FateDice
    rating: int
    difficulty: int
    total: int
    outcome: Outcome
    bargain: int = 0
    invokes: tuple[Invoked, ...] = ()
    permit: Invoked | None = None  # spent for the right to roll
    opposed: bool = True  # or else it had no difficulty, and its outcome means nothing

    @property
    def throws(self) -> tuple[FateDice, ...]:
        return (self.first, *(each.reroll for each in self.invokes if each.reroll))

    @property
    def dice(self) -> str:
        return ", then ".join(map(str, self.throws))

    def __str__(self) -> str:
        terms = [f"dice {signed(self.first.total)}"]
        terms += [
            f"re-rolled with {each.name} to {signed(each.reroll.total)}"
            for each in self.invokes
            if each.reroll
        ]
        terms += [signed(self.rating)] * bool(self.rating)
        terms += [f"Bargain Hunter {signed(self.bargain)}"] * bool(self.bargain)
        terms += [f"{each.name} {signed(INVOKE_BONUS)}" for each in self.invokes if not each.reroll]
        permit = f"{self.permit.name} for the right to roll; " if self.permit else ""
        against = f" against {self.difficulty}" * self.opposed
        return f"{permit}{', '.join(terms)} = {signed(self.total).lstrip('+')}{against}"


class Setback(Value, frozen=True):
    kind: Literal["restriction", "drop", "used up", "spared"]
    level: int = 0  # after a drop
    until: Text = ""  # as the calendar then called the day; a drop with none is for good

    def __str__(self) -> str:
        what = {
            "restriction": "restricted",
            "drop": f"drops to level {self.level}",
            "used up": "used up",
            "spared": "no further loss this month",
        }
        return what[self.kind] + f" until {self.until}" * bool(self.until)
