"""How a rule system takes part in a skip."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from gm_tool.model.records import Plan
from gm_tool.stats import Stat

if TYPE_CHECKING:
    from gm_tool.model.campaign import Campaign
    from gm_tool.model.draft import Draft


class Halt:
    """Something that the table must settle before time goes on."""

    is_news = False  # it only tells, and leaves no choice but whether to go on
    is_roll = False  # dice alone can settle it

    def describe(self, campaign: "Campaign") -> str:
        raise NotImplementedError

    def still_due(self, campaign: "Campaign") -> bool:
        return True

    def settle_by_itself(self, draft: "Draft", rng: Random) -> None:
        """In the plainest way. Dice that are showing stand, and only the rest are rolled."""


@dataclass(eq=False)
class PlanCame(Halt):
    """A plan that has seen to itself, and that the GM wanted to be stopped for."""

    plan: Plan
    is_news = True

    def describe(self, campaign: "Campaign") -> str:
        return self.plan.name


@dataclass
class Stretch:
    """The time that is passing."""

    draft: "Draft"
    last_day: int
    rng: Random | None = None  # rolls what is used daily; without it, the table is asked each day
    provided: bool = False  # the party is provided for


class Passage:
    """One system's part in one skip, in the order of a day. It may refuse the skip as it is made."""

    daily = False  # whether it has to see every day

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        self.draft = stretch.draft
        self.campaign = stretch.draft.campaign  # which follows the draft

    def outlook(self) -> str:
        """What it will do on the way, as in "using Water"."""
        return ""

    def before_day(self, day: int) -> Sequence[Halt]:
        """Asks for what `spend_day` needs. The skip may yet be stopped short of this day."""
        return ()

    def spend_day(self, day: int) -> Sequence[Halt]:
        """Its halts wait until the date has moved. The draft's date may lag behind `day`."""
        return ()

    def next_stop(self) -> int | None:
        """The first day after today on which it must `arrive`."""
        return None

    def arrive(self) -> Iterable[Sequence[Halt]]:
        """The date has just moved. Halts that are given together can be settled in any order."""
        return ()

    def fall_due(self, plan: Plan) -> Sequence[Halt]:
        """For a plan of one of its system's kinds, which moves on afterwards unless it was changed."""
        return ()

    def finish(self) -> None:
        """Tells what it has kept back."""

    def standing(self) -> list[Stat]:
        """What it has kept back, for a look at a halt."""
        return []

    def discard(self, log: "Draft") -> None:
        """The skip is called off: tells the `log` of any dice that were seen."""
