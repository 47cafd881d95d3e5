from dataclasses import dataclass
from itertools import takewhile
from random import Random

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Purse
from gm_tool.model.system import Halt
from gm_tool.wealth import setbacks
from gm_tool.wealth.buying import SPENDING_RATING
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.events import Discarded, RolledUpkeep, WaivedUpkeep
from gm_tool.wealth.rolls import Challenge, Roll
from gm_tool.wealth.working import Setback

DIFFICULTY = 4
WARNING = "Unaided, 76 upkeep rolls in 81 fail."
SHARING_ADVICE = (
    f"Every member rolls upkeep each month, and each failure costs a level. {WARNING} "
    "A house rule in Campaign settings limits the loss to one level a month."
)


@dataclass(frozen=True)
class Upkeep(Halt):
    purse: int
    character: int

    @property
    def challenge(self) -> Challenge:
        return Challenge(self.character, DIFFICULTY, SPENDING_RATING, self.purse)

    def still_due(self, campaign: Campaign) -> bool:
        return not campaign.get(Purse, self.purse).used_up

    def roll_by_itself(self, draft: Draft, rng: Random) -> None:
        self.settle(draft, Roll(FateDice.rolled(rng)))

    def settle(self, draft: Draft, roll: Roll) -> None:
        self._settle(draft, roll, self._is_spared(draft))

    def preview(self, draft: Draft, roll: Roll) -> str:
        """What settling it with this roll would do."""
        trial = Draft(draft.campaign.resuming_at(0))
        return str(self._settle(trial, roll, self._is_spared(draft)) or "no loss")

    def waive(self, draft: Draft, seen: Roll | None = None) -> None:
        draft.tell(WaivedUpkeep(*self._refs(draft.campaign), tuple(seen.throws) if seen else ()))

    def _settle(self, draft: Draft, roll: Roll, spared: bool) -> Setback | None:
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
        today = takewhile(lambda event: event.day == draft.campaign.today, reversed(draft.events))
        return draft.campaign.settings.gentle_upkeep and any(
            isinstance(event, RolledUpkeep)
            and event.purse.id == self.purse
            and event.roll.outcome is Outcome.failure
            for event in today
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


def discard(skip: Draft, showing: Roll | None = None) -> Draft:
    """In place of a skip that is called off, logs any dice that were seen."""
    seen = [event.roll.throws for event in skip.events if isinstance(event, RolledUpkeep)]
    seen += [event.seen for event in skip.events if isinstance(event, WaivedUpkeep) and event.seen]
    seen += [tuple(showing.throws)] if showing else []
    draft = Draft(skip.base)
    if seen:
        purses = dict.fromkeys(Ref.to(skip.base.get(Purse, each.purse)) for each in upkeep_due(skip.base))
        draft.tell(Discarded(tuple(seen), purses=tuple(purses)))
    return draft


def needs_sharing_advice(campaign: Campaign, old: Purse, new: Purse) -> bool:
    """Whether the change brings on an upkeep roll for each of several members."""
    was, now = (each.kind == "temporary" and len(each.members) > 1 for each in (old, new))
    return now and not was and not campaign.settings.gentle_upkeep
