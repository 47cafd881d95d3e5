from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.odds import kept_odds
from gm_tool.words import listed, percent


@dataclass(frozen=True)
class Task:
    """An action waiting for its resource dice."""

    name: str
    pools: Sequence[Pool]
    losing: bool  # failures are the cost, rather than successes the prize
    campaign: Campaign
    outcome: Callable[[Draft, Sequence[Throw]], None]  # fetches its records afresh from the draft

    @classmethod
    def joined(cls, tasks: "Sequence[Task]") -> "Task":
        """One after another, as one entry."""

        def outcome(draft: Draft, throws: Sequence[Throw]) -> None:
            left = iter(throws)
            for task in tasks:
                task.outcome(draft, list(islice(left, len(task.pools))))

        pools = [pool for task in tasks for pool in task.pools]
        name = listed(dict.fromkeys(task.name for task in tasks))
        return cls(name, pools, tasks[0].losing, tasks[0].campaign, outcome)

    def roll(self, rng: Random) -> list[Throw]:
        return [pool.roll(rng) for pool in self.pools]

    def settle(self, throws: Sequence[Throw]) -> Draft:
        if len(throws) != len(self.pools):
            raise Refusal("Every roll needs a result. Type or roll the rest.")
        for pool, throw in zip(self.pools, throws, strict=True):
            pool.check(throw)
        draft = Draft(self.campaign)
        self.outcome(draft, throws)
        return draft

    def objections(self) -> list[str]:
        """The rules in the way, which are known before any die is rolled."""
        return list(dict.fromkeys(self.settle([Throw(pool.size) for pool in self.pools]).objections))

    def odds(self, pool: Pool) -> list[tuple[int, float]]:
        """The chance of losing, or of gaining, each number of dice."""
        kept = kept_odds(pool)
        return list(enumerate(map(float, reversed(kept) if self.losing else kept)))

    def prospect(self, pool: Pool) -> str:
        odds = self.odds(pool)
        if self.losing and pool.size == 1:
            return f"{percent(odds[1][1])} to lose the die"
        average = sum(count * chance for count, chance in odds)
        verb = "loses" if self.losing else "gains"
        return f"{verb} {average:.1f} on average, none {percent(odds[0][1])} of the time"
