from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.odds import kept_odds
from gm_tool.words import percent


@dataclass(frozen=True)
class Task:
    """An action waiting for its resource dice."""

    name: str
    pools: Sequence[Pool]
    losing: bool  # failures are the cost, rather than successes the prize
    outcome: Callable[[Sequence[Throw]], Draft]

    def roll(self, rng: Random) -> list[Throw]:
        return [pool.roll(rng) for pool in self.pools]

    def settle(self, throws: Sequence[Throw]) -> Draft:
        if len(throws) != len(self.pools):
            raise Refusal("Every roll needs a result.")
        for pool, throw in zip(self.pools, throws, strict=True):
            pool.check(throw)
        return self.outcome(throws)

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
