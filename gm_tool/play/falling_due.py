"""Plans, as days pass."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model import plans
from gm_tool.model.event import Ref
from gm_tool.model.passage import Halt, Passage, PlanCame, Stretch
from gm_tool.model.records import Plan, PlanKind
from gm_tool.play.events import Reminded
from gm_tool.words import a_few


class FallingDue(Passage):
    """Keeps their dates, and hands each plan but a reminder to the system whose kind it is."""

    def __init__(self, stretch: Stretch, handlers: Mapping[PlanKind, Passage]) -> None:
        super().__init__(stretch)
        self._handlers = handlers
        campaign = self.campaign
        self._dormant = {each.id for each in campaign.all(Plan) if not plans.is_in_force(campaign, each)}
        self._crossed = [each for each in plans.in_force(campaign) if each.due <= stretch.last_day]
        room = limits.SKIP_PLANS
        for plan in self._crossed:
            dates = plans.dates(campaign.calendar, plan, range(campaign.today + 1, stretch.last_day + 1))
            # A payment of dice may be a line in every ledger.
            lines = len(campaign.active) if plan.dice else 1
            room -= lines * sum(1 for _ in islice(dates, room + 1))
            if room < 0:
                raise Refusal(
                    f"Plans would fall due more than {limits.SKIP_PLANS:,} times on the way. "
                    "Skip fewer days, or end a plan that repeats."
                )

    def outlook(self) -> str:
        return f"passing {a_few(each.name for each in self._crossed)}" * bool(self._crossed)

    def next_stop(self) -> int | None:
        soonest = min(
            (each.due for each in self.campaign.all(Plan) if each.id not in self._dormant), default=None
        )
        return None if soonest is None else max(soonest, self.campaign.today + 1)

    def arrive(self) -> Iterator[Sequence[Halt]]:
        today = self.campaign.today
        for plan in [
            each for each in self.campaign.all(Plan) if each.due <= today and each.id not in self._dormant
        ]:
            yield from self.bring_on(plan)

    def bring_on(self, plan: Plan) -> Iterator[Sequence[Halt]]:
        if plan.kind in self._handlers:
            yield self._handlers[plan.kind].fall_due(plan)
        else:
            self.draft.tell(Reminded(Ref.to(plan)))
            yield [PlanCame(plan)] * plan.halts
        # A debt goes only when it is settled.
        if self.campaign.table(Plan).get(plan.id) == plan and plan.kind != "debt":
            self._move_on(plan)

    def finish(self) -> None:
        """What repeats while it lies dormant runs up no arrears. What comes once waits."""
        for plan in list(self.campaign.all(Plan)):
            if plan.id in self._dormant and plan.repeat != "never" and plan.due <= self.campaign.today:
                self._move_on(plan)

    def _move_on(self, plan: Plan) -> None:
        later = range(max(plan.due, self.campaign.today) + 1, limits.DAY)
        if (due := next(plans.dates(self.campaign.calendar, plan, later), None)) is None:
            self.draft.remove(plan)
        else:
            self.draft.put(replace(plan, due=due))
        self.draft.pass_over()
