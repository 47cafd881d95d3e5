from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.passage import Halt, Passage, Stretch
from gm_tool.model.plans import is_in_force
from gm_tool.model.records import Plan
from gm_tool.play.events import TimePassed
from gm_tool.play.falling_due import FallingDue
from gm_tool.stats import Stat
from gm_tool.words import listed


class _Route(Stretch):
    """A skip before it sets out. Making one is quick, and refuses what would be too long."""

    def __init__(self, campaign: Campaign, days: int, rng: Random | None, provided: bool) -> None:
        super().__init__(Draft(campaign, reversible=False), campaign.today + days, rng, provided)
        self.first_day = campaign.today
        systems = {system: system.passage(self) for system in campaign.all_systems}
        self.plans = FallingDue(
            self, {kind: each for system, each in systems.items() for kind in system.plans}
        )
        self.passages: list[Passage] = [*systems.values(), self.plans]


def outlook(campaign: Campaign, days: int, *, provided: bool = False) -> str:
    """Where a skip would end and what it would meet, with nothing rolled."""
    route = _Route(campaign, _within_limits(days), None, provided)
    meets = listed(filter(None, (each.outlook() for each in route.passages)))
    return f"Move on to {campaign.calendar.label(route.last_day)}" + f", {meets}" * bool(meets)


def _within_limits(days: int) -> int:
    if not 1 <= days <= limits.SKIP_DAYS:
        raise Refusal(f"Time moves forward, by 1 to {limits.SKIP_DAYS:,} days at once.")
    return days


class Skip(_Route):
    """Time passing. It waits at each halt, and becomes one entry when none is left."""

    halts: list[Halt]  # those that wait together, such as a month's upkeep

    def __init__(
        self,
        campaign: Campaign,
        days: int,
        rng: Random | None = None,
        *,
        provided: bool = False,
        note: str = "",
    ) -> None:
        super().__init__(campaign, _within_limits(days), rng, provided)
        self.draft.note = note
        self._set_out(self._days())

    @classmethod
    def early(cls, campaign: Campaign, plan: Plan) -> "Skip":
        """A plan falls due now, in place of its next date, and no time passes."""
        if not is_in_force(campaign, plan):
            raise Refusal(
                f"{plan.name} cannot fall due: its rule system is off, or nobody in it is still in play. "
                "Turn the system on in Campaign settings, or edit the plan."
            )
        skip = cls.__new__(cls)
        _Route.__init__(skip, campaign, 0, None, False)
        # Any other plan moves on untold, which a reversal would not take back.
        skip.draft.reversible = plan.kind == "debt"
        skip._set_out(skip.plans.bring_on(campaign.get(Plan, plan.id)))
        return skip

    @property
    def waiting(self) -> Halt | None:
        return self.halts[0] if self.halts else None

    @property
    def days_gone(self) -> int:
        return self.draft.campaign.today - self.first_day

    def settle(self, how: Callable[[Draft], object]) -> None:
        """Settles the halt that is waiting, and goes on to the next."""
        how(self.draft)
        self.halts = [halt for halt in self.halts[1:] if halt.still_due(self.draft.campaign)]
        self._go_on()

    def go_on(self, rng: Random) -> None:
        """Lets the halts that are waiting together settle themselves."""
        for halt in list(self.halts):
            if halt in self.halts[:1]:
                self.settle(partial(halt.settle_by_itself, rng=rng))

    def roll_on(self, rng: Random) -> None:
        """Rolls whatever comes, up to a halt that is more than a roll."""
        self.rng = rng
        while self.waiting and self.waiting.is_roll:
            self.go_on(rng)

    def roll_all(self, rng: Random) -> None:
        self.rng = rng
        while self.halts:
            self.go_on(rng)

    def stop_here(self) -> None:
        """Makes today the last day. What else falls due today must still be settled."""
        self.last_day = self.draft.campaign.today
        self.halts = [halt for halt in self.halts if not halt.is_news and not self._before_a_day]
        self._go_on()

    def stop_tomorrow(self) -> None:
        self.last_day = min(self.last_day, self.draft.campaign.today + 1)

    def standing(self) -> list[Stat]:
        return [stat for passage in self.passages for stat in passage.standing()]

    def discard(self) -> Draft:
        """In place of a skip that is called off, logs any dice that were seen."""
        log = Draft(self.draft.base)
        for passage in self.passages:
            passage.discard(log)
        return log

    def _set_out(self, course: Iterator[Sequence[Halt]]) -> None:
        self.halts = []
        self._course, self._before_a_day = course, False
        self._go_on()

    def _go_on(self) -> None:
        self.halts = self.halts or list(next(filter(None, self._course), ()))

    def _days(self) -> Iterator[Sequence[Halt]]:
        """The date is written only where something happens, which keeps a long skip small."""
        day, daily = self.first_day, [each for each in self.passages if each.daily]
        while day < self.last_day:
            stops = (each.next_stop() for each in self.passages)
            stop = min([self.last_day, *(each for each in stops if each is not None)])
            news: list[Halt] = []
            while daily and day < min(stop, self.last_day) and not news:
                if wanted := [halt for each in daily for halt in each.before_day(day)]:
                    self._move_to(day)
                    self._before_a_day = True
                    yield wanted
                    self._before_a_day = False
                    if day == self.last_day:
                        self._end()
                        return
                news = [halt for each in daily for halt in each.spend_day(day)]
                day += 1
            self._move_to(day := day if daily else stop)
            yield news
            for passage in self.passages:
                yield from passage.arrive()
        self._end()

    def _move_to(self, day: int) -> None:
        self.draft.put(replace(self.draft.campaign.scene, day=day))
        self.draft.pass_over()

    def _end(self) -> None:
        if self.days_gone:
            for passage in self.passages:
                passage.finish()
            self.draft.tell(TimePassed(self.days_gone))
