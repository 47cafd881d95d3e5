from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Ref
from gm_tool.model.passage import Halt
from gm_tool.model.records import Purse
from gm_tool.wealth import setbacks
from gm_tool.wealth.buying import SPENDING_RATING
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.dues_events import RolledUpkeep, WaivedUpkeep
from gm_tool.wealth.rolls import Challenge, Roll
from gm_tool.wealth.working import Setback

DIFFICULTY = 4
WARNING = "Unaided, 76 upkeep rolls in 81 fail."
SHARING_ADVICE = (
    f"Every member rolls upkeep each month, and each failure costs a level. {WARNING} "
    "A house rule in Campaign settings limits the loss to one level a month."
)


@dataclass(eq=False)
class Upkeep(Halt):
    purse: int
    character: int
    roll: Roll | None = None  # the dice that are showing
    waived: bool = False
    is_roll = True

    @property
    def challenge(self) -> Challenge:
        return Challenge(self.character, DIFFICULTY, SPENDING_RATING, self.purse)

    def describe(self, campaign: Campaign) -> str:
        return f"Upkeep of {campaign.get(Purse, self.purse).name} falls due"

    def still_due(self, campaign: Campaign) -> bool:
        return not campaign.get(Purse, self.purse).used_up

    def settle_by_itself(self, draft: Draft, rng: Random) -> None:
        if self.waived:
            self.waive(draft, self.roll)
        else:
            self.settle(draft, self.roll or Roll(FateDice.rolled(rng)))

    def waive(self, draft: Draft, seen: Roll | None = None) -> None:
        self.roll = seen
        draft.tell(WaivedUpkeep(*self._refs(draft.campaign), tuple(seen.throws) if seen else ()))

    def settle(self, draft: Draft, roll: Roll) -> Setback | None:
        self.roll, spared = roll, self._is_spared(draft)
        working = self.challenge.charge(draft, roll)
        purse, setback = draft.campaign.get(Purse, self.purse), None
        if working.outcome is Outcome.tie:
            setback = setbacks.restrict(draft, purse, "upkeep")
        elif working.outcome is Outcome.failure:
            setback = Setback("spared") if spared else setbacks.drop(draft, purse, "upkeep")
        draft.tell(RolledUpkeep(*self._refs(draft.campaign), working, setback))
        return setback

    def _is_spared(self, draft: Draft) -> bool:
        """Whether the house rule says that the purse has lost enough this month."""
        return draft.campaign.settings.gentle_upkeep and any(
            isinstance(event, RolledUpkeep)
            and event.purse.id == self.purse
            and event.roll.outcome is Outcome.failure
            for event in _todays(draft)
        )

    def _refs(self, campaign: Campaign) -> tuple[Ref, Ref]:
        return Ref.to(campaign.character(self.character)), Ref.to(campaign.get(Purse, self.purse))


def upkeep_due(campaign: Campaign) -> list[Upkeep]:
    """The rolls that a month start would call for."""
    if not campaign.uses("wealth"):
        return []
    return [
        Upkeep(purse.id, character.id)
        for purse in campaign.all(Purse)
        if purse.kind == "temporary" and not purse.used_up
        for character in campaign.active
        if character.id in purse.members
    ]


def needs_sharing_advice(campaign: Campaign, old: Purse, new: Purse) -> bool:
    """Whether the change brings on an upkeep roll for each of several members."""
    was, now = (each.kind == "temporary" and len(each.members) > 1 for each in (old, new))
    return now and not was and bool(sharing_advice(campaign, len(new.members)))


def sharing_advice(campaign: Campaign, members: int) -> str:
    """For a new temporary purse."""
    return SHARING_ADVICE * (members > 1 and not campaign.settings.gentle_upkeep)


def rehearsed(skip: Draft, table: Sequence[Upkeep]) -> list[str]:
    """What each line of a month's table would do as it stands, after those above it."""
    return rehearsal(skip, table)[1]


def rehearsal(skip: Draft, table: Sequence[Upkeep]) -> tuple[Draft, list[str]]:
    """A draft that tells only these lines, and what each would do."""
    trial, results = Draft(skip.campaign.resuming_at(0)), []
    trial.events = list(_todays(skip))
    earlier = len(trial.events)
    for upkeep in table:
        if not upkeep.still_due(trial.campaign):
            results.append("not needed: the purse is used up")
        elif upkeep.waived:
            results.append("waived")
        elif upkeep.roll:
            results.append(str(upkeep.settle(trial, upkeep.roll) or "no loss"))
        else:
            results.append("")
    del trial.events[:earlier]
    return trial, results


def left_for(upkeep: Upkeep, campaign: Campaign, table: Sequence[Upkeep]) -> Campaign:
    """The campaign less the invokes that the other lines have claimed, so that none is spent twice."""
    trial = Draft(campaign.resuming_at(0))
    for other in table:
        if other is not upkeep and other.roll:
            other.challenge.charge(trial, other.roll)
    return trial.campaign


def _todays(draft: Draft) -> Iterator[Event]:
    return takewhile(lambda event: event.day == draft.campaign.today, reversed(draft.events))
