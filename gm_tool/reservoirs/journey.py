"""Reservoirs, as days pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.passage import Halt, Passage, PlanCame, Stretch
from gm_tool.model.records import DaysWithout, Plan, Reservoir
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.daily import Need, daily_names, needs
from gm_tool.reservoirs.dice import KEPT, LOST, Portion
from gm_tool.reservoirs.journey_events import DiceFellDue
from gm_tool.reservoirs.leg import Leg, tell_only
from gm_tool.reservoirs.stocking import owner_of
from gm_tool.reservoirs.using import add_dice
from gm_tool.stats import Stat
from gm_tool.words import a_few, listed

Turn = tuple[Need, int]  # and which of the day's portions it is


@dataclass(eq=False)
class DaysDice(Halt):
    """A day's portions, for which the table rolls."""

    turns: list[Turn]
    thrown: dict[Turn, Portion] = field(default_factory=dict)
    is_roll = True

    def describe(self, campaign: Campaign) -> str:
        return f"Roll for {listed(dict.fromkeys(need.name for need, _ in self.turns))}"

    def enter(self, turn: Turn, kept: bool) -> None:
        """How a real die ended, after any re-roll."""
        self.thrown[turn] = (KEPT if kept else LOST,)

    def settle_by_itself(self, draft: Draft, rng: Random) -> None:
        for turn in self.turns:
            self.thrown[turn] = self.thrown.get(turn) or _rolled(turn[0], rng)


@dataclass(eq=False)
class RanDry(Halt):
    journey: "Journey"
    needs: list[Need]
    is_news = True

    def describe(self, campaign: Campaign) -> str:
        dry: dict[str, list[str]] = {}
        for need in self.needs:
            dry.setdefault(need.name, []).append(need.who)
        return "; ".join(
            f"{listed(who)} {'has' if len(who) == 1 else 'have'} run out of {name}"
            for name, who in dry.items()
        )

    def shareable(self) -> list[str]:
        """The supplies that sharing out would give back to someone who has run dry."""
        campaign, names = self.journey.leg.rehearsed(), []
        for need in self.needs:
            if any(
                each.owner == need.owner and count for each, count in rows.even_shares(campaign, need.name)
            ):
                names.append(need.name)
        return list(dict.fromkeys(names))

    def share_out(self, draft: Draft) -> None:
        names = self.shareable()
        self.journey.leg.tell()
        for name in names:
            draft.include(partial(rows.share_out, name=name))
        self.journey.start_leg()


class Journey(Passage):
    def __init__(self, stretch: Stretch) -> None:
        super().__init__(stretch)
        self._needs = [] if stretch.provided else needs(self.campaign)
        self.daily = bool(self._needs)
        self._refuse_too_much()
        # Portion by portion rather than user by user, so that the last of the party's goes round.
        most = max((need.daily.portions for need in self._needs), default=0)
        self._turns = [(need, at) for at in range(most) for need in self._needs if at < need.daily.portions]
        self._legs: list[Leg] = []
        self._asked: DaysDice | None = None
        self.start_leg()

    def start_leg(self) -> None:
        self.leg = Leg(self.draft, self._needs)
        self._legs.append(self.leg)

    def outlook(self) -> str:
        names = daily_names(self.campaign)
        return ("provided for" if self.stretch.provided else f"using {a_few(names)}") * bool(names)

    def before_day(self, day: int) -> Sequence[Halt]:
        self._asked = None
        if self.stretch.rng is None and (turns := self._turns_on(day)):
            self._asked = DaysDice(turns)
            return [self._asked]
        return ()

    def spend_day(self, day: int) -> Sequence[Halt]:
        leg, rng, turns = self.leg, self.stretch.rng, self._turns_on(day)
        if self._asked:
            thrown = self._asked.thrown
        else:
            thrown = {turn: _rolled(turn[0], rng) for turn in turns} if rng else {}
        self._asked = None
        dry = leg.spend_day(day, [(turn[0], thrown[turn]) for turn in turns])
        # On the last day there is nothing left to decide, and the headline tells of it.
        return [RanDry(self, dry)] if dry and day + 1 < self.stretch.last_day else ()

    def fall_due(self, plan: Plan) -> Sequence[Halt]:
        campaign = self.campaign
        paid = (
            [campaign.general_resource(each.id) for each in plans.concerned(campaign, plan)]
            if plan.reservoir is None
            else [campaign.get(Reservoir, plan.reservoir)]
        )
        if in_use := any(each.id in self.leg.dice for each in paid):
            self.leg.tell()
        for reservoir in map(self.draft.now, paid):
            moved = max(-reservoir.dice, min(plan.dice, limits.COUNT - reservoir.dice))
            add_dice(self.draft, reservoir, moved)
            paying = DiceFellDue(
                owner_of(campaign, reservoir), Ref.to(reservoir), Ref.to(plan), plan.dice, moved
            )
            # Or the party's wages would put everyone's line in everyone's ledger.
            tell_only(self.draft, paying, campaign.holders(reservoir))
        if in_use:
            self.start_leg()
        return [PlanCame(plan)] * plan.halts

    def finish(self) -> None:
        self.leg.tell()
        if self.stretch.provided and self.campaign.uses("reservoirs"):
            for without in list(self.campaign.all(DaysWithout)):
                self.draft.remove(without)
            self.draft.pass_over()

    def standing(self) -> list[Stat]:
        return self.leg.standing()

    def discard(self, log: Draft) -> None:
        for leg in self._legs:
            leg.discard(log)

    def _turns_on(self, day: int) -> list[Turn]:
        source_for = self.leg.source_for
        return [turn for turn in self._turns if turn[0].falls_on(day) and source_for(turn[0])]

    def _refuse_too_much(self) -> None:
        portions = sum(need.daily.portions for need in self._needs)
        if portions > limits.DICE_IN_A_ROLL:
            raise Refusal(f"A day takes at most {limits.DICE_IN_A_ROLL} portions. Pause a supply.")
        # Each need is looked at on each day, whether or not it falls on it.
        if portions * (self.stretch.last_day - self.campaign.today) > limits.SKIP_PORTIONS:
            raise Refusal(
                f"One skip takes at most {limits.SKIP_PORTIONS:,} daily portions. "
                "Skip fewer days, or say that the party is provided for."
            )


def _rolled(need: Need, rng: Random) -> Portion:
    settings = need.pool.settings
    face = rng.randint(1, settings.die_sides)
    return (
        (face, rng.randint(1, settings.die_sides))
        if need.pool.rerolls and face < settings.success_on
        else (face,)
    )
