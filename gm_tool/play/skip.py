from collections.abc import Callable
from random import Random

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.system import Halt
from gm_tool.play.events import TimePassed


class Skip:
    """Time passing. It waits at each halt, and becomes one entry when none is left."""

    def __init__(self, campaign: Campaign, days: int) -> None:
        if not 1 <= days <= limits.SKIP_DAYS:
            raise Refusal(f"Time moves forward, by 1 to {limits.SKIP_DAYS:,} days at once.")
        self.draft = Draft(campaign, reversible=False)
        self.days = days
        self.last_day = campaign.today + days
        self._halts: list[Halt] = []
        self._advance()

    @property
    def waiting(self) -> Halt | None:
        return self._halts[0] if self._halts else None

    def settle(self, how: Callable[[Draft], None]) -> None:
        """Settles the halt that is waiting, and goes on to the next."""
        how(self.draft)
        self._halts = [halt for halt in self._halts[1:] if halt.still_due(self.draft.campaign)]
        self._advance()

    def roll_all(self, rng: Random) -> None:
        while self._halts:
            self.settle(lambda draft: self._halts[0].roll_by_itself(draft, rng))

    def _advance(self) -> None:
        draft, campaign = self.draft, self.draft.campaign
        while not self._halts and campaign.today < self.last_day:
            stops = (system.next_stop(campaign) for system in campaign.all_systems)
            day = min([self.last_day, *(stop for stop in stops if stop is not None)])
            draft.put(replace(campaign.scene, day=day))
            draft.pass_over()
            self._halts = [halt for system in campaign.all_systems for halt in system.arrive(draft)]
        if not self._halts:
            draft.tell(TimePassed(self.days))
