from random import Random

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Penalty, Purse, ReservesUse, Stunt
from gm_tool.wealth import rolls
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.upkeep import Upkeep, roll_upkeep, upkeep_due, waive_upkeep
from gm_tool.words import counted


class Skip:
    """Time passing. It halts at each upkeep roll, and becomes one entry when none is left."""

    def __init__(self, campaign: Campaign, days: int) -> None:
        if not 1 <= days <= limits.SKIP_DAYS:
            raise Refusal(f"Time moves forward, by 1 to {limits.SKIP_DAYS:,} days at once.")
        self.draft = Draft(campaign, reversible=False)
        self.days = days
        self.last_day = campaign.today + days
        self._due: list[Upkeep] = []
        self._lowered: set[int] = set()  # the purses that have lost a level at this month start
        self._advance()

    @property
    def waiting(self) -> Upkeep | None:
        return self._due[0] if self._due else None

    def preview(self, roll: Roll) -> str:
        """What settling the waiting upkeep with this roll would do."""
        return self._roll(Draft(self.draft.campaign.resuming_at(0)), roll)

    def settle(self, roll: Roll) -> None:
        self._roll(self.draft, roll)
        if self._due[0].challenge.outcome(roll) is Outcome.failure:
            self._lowered.add(self._due[0].purse)
        self._next()

    def waive(self, seen: Roll | None = None) -> None:
        waive_upkeep(self.draft, self._due[0], seen)
        self._next()

    def roll_all(self, rng: Random) -> None:
        while self._due:
            self.settle(Roll(FateDice.rolled(rng)))

    def discard(self, showing: Roll | None = None) -> Draft:
        """Calls the skip off, logging any dice that were seen."""
        seen = [dice for event in self.draft.events if (dice := event.told().dice)] + (
            [str(showing)] if showing else []
        )
        if not seen:
            return Draft(self.draft.base)
        purses = {upkeep.purse for upkeep in upkeep_due(self.draft.base)}
        what = f"{counted(len(seen), 'upkeep roll')}; no time passed"
        return rolls.discard(self.draft.base, 0, "; ".join(seen[:100]), what, sorted(purses))

    def _roll(self, draft: Draft, roll: Roll) -> str:
        upkeep = self._due[0]
        spared = draft.campaign.settings.gentle_upkeep and upkeep.purse in self._lowered
        return roll_upkeep(draft, upkeep, roll, spared=spared)

    def _next(self) -> None:
        purses = self.draft.campaign.table(Purse)
        self._due = [upkeep for upkeep in self._due[1:] if not purses[upkeep.purse].used_up]
        self._advance()

    def _advance(self) -> None:
        draft, campaign = self.draft, self.draft.campaign
        while not self._due and campaign.today < self.last_day:
            monthly = upkeep_due(campaign) or campaign.table(ReservesUse)
            month_start = campaign.calendar.next_month(campaign.today) if monthly else self.last_day + 1
            ends = [penalty.until for penalty in campaign.all(Penalty) if penalty.until > campaign.today]
            day = min(self.last_day, month_start, *ends)
            self._arrive(day)
            if day == month_start:
                self._restore_reserves()
                self._due = upkeep_due(campaign)
                self._lowered.clear()
        if not self._due:
            date = campaign.calendar.label(self.last_day)
            draft.tell(f"{counted(self.days, 'day')} passed; it is now {date}", topic="time")
            if upkeep := sum(event.topic() == "upkeep" for event in draft.events):
                draft.title = f"{draft.events[-1].sentence}, after {counted(upkeep, 'upkeep roll')}"

    def _arrive(self, day: int) -> None:
        draft = self.draft
        ending = [penalty for penalty in draft.campaign.all(Penalty) if penalty.until <= day]
        # Each is held over and then lifted by itself, so that its event shows the level it gave back.
        for penalty in ending:
            draft.put(replace(penalty, until=day + 1))
        draft.put(replace(draft.campaign.scene, day=day))
        draft.pass_over()
        for penalty in ending:
            purse = draft.campaign.get(Purse, penalty.purse)
            draft.watch(purse)
            draft.watch(replace(penalty, causes=()))  # the event does not give the reason away
            draft.remove(penalty)
            owner = draft.campaign.character(purse.members[0]) if purse.kind == "personal" else None
            text = f"recovered from a {penalty.kind}" if owner else f"A {penalty.kind} on {purse.name} ended"
            draft.tell(text, owner, system="wealth")

    def _restore_reserves(self) -> None:
        campaign = self.draft.campaign
        for use in list(campaign.all(ReservesUse)):
            owner = campaign.character(campaign.get(Stunt, use.stunt).owner)
            self.draft.remove(use)
            self.draft.tell("has Financial Reserves again", owner, system="wealth")
