"""Odds for resource dice, in closed form."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, exp, lgamma, log, sqrt

from gm_tool.model.records import Settings
from gm_tool.reservoirs.dice import Pool
from gm_tool.words import counted, dice

NEGLIGIBLE = 1e-17


def kept_odds(pool: Pool) -> list[Fraction]:
    """The chance of ending with 0, 1, 2… successes."""
    sides, bad = pool.settings.die_sides, pool.settings.success_on - 1
    good, most = sides - bad, pool.rerolled(0)

    def ways(count: int) -> list[int]:
        return [comb(count, hits) * good**hits * bad ** (count - hits) for hits in range(count + 1)]

    # Every case is counted as if all the re-rolls were thrown, so that they share one denominator.
    second = [[each * sides ** (most - again) for each in ways(again)] for again in range(most + 1)]
    totals = [0] * (pool.size + 1)
    for successes, first in enumerate(ways(pool.size)):
        for saved, weight in enumerate(second[pool.rerolled(successes)]):
            totals[successes + saved] += first * weight
    return [Fraction(total, sides ** (pool.size + most)) for total in totals]


@lru_cache(maxsize=256)
def binomial(rolls: int, loss: float) -> dict[int, float]:
    """The chance of losing each number of dice, less those too small for a float to add."""
    whole, losing, keeping = lgamma(rolls + 1), log(loss), log(1 - loss)
    reach = 20 + 9 * sqrt(rolls * loss * (1 - loss))
    likely = range(max(0, int(rolls * loss - reach)), min(rolls, int(rolls * loss + reach)) + 1)
    terms = (
        (
            lost,
            exp(
                whole - lgamma(lost + 1) - lgamma(rolls - lost + 1) + lost * losing + (rolls - lost) * keeping
            ),
        )
        for lost in likely
    )
    return {lost: chance for lost, chance in terms if chance > NEGLIGIBLE}


@dataclass(frozen=True)
class Forecast:
    """How long a reservoir lasts, one portion at a time."""

    dice: int
    loss: Fraction  # the chance that a portion costs a die

    @classmethod
    def of(cls, settings: Settings, held: int, rerolls: int) -> "Forecast":
        return cls(held, kept_odds(Pool("", 1, rerolls, settings))[0])

    @property
    def average(self) -> Fraction:
        return self.dice / self.loss

    def lasts(self, portions: int) -> float:
        """The chance of at least this many portions: that a die is left after all those before the last."""
        if portions <= self.dice or not self.dice:
            return float(portions <= self.dice)
        losses = binomial(portions - 1, float(self.loss))
        chance = sum(chance for lost, chance in losses.items() if lost < self.dice)
        return min(chance, 1 - 1e-15)

    def bars(self, most: int = 20) -> list[tuple[int, float]]:
        """Evenly spaced numbers of portions with their chances, across the range where those fall away."""
        if not self.dice:
            return []
        spread = 2.6 * sqrt(self.dice * (1 - self.loss)) / self.loss
        last = ceil(self.average + spread)
        first = 1 if last <= 2 * most else max(1, int(self.average - spread))
        step = ceil((last - first + 1) / most)
        return [(portions, self.lasts(portions)) for portions in range(first, last + 1, step)]

    def __str__(self) -> str:
        if not self.dice:
            return "Empty."
        return (
            f"{dice(self.dice)}. About {counted(round(self.average), 'portion')}; {self.dice:,} for certain."
        )
