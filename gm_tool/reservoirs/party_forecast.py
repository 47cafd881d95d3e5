"""Will a supply last the party so many days? Exact, but for the rounding of floats.

Let everyone go on rolling as if their dice had no end. Until the party's reservoir is empty that is just
what happens, and it has lost whatever each has lost beyond their own. So a portion is had if its user has a
die of their own left, or if those excesses, which are independent, add up to less than the party's dice.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from math import log, sqrt
from typing import NamedTuple

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Daily
from gm_tool.reservoirs.daily import Need, daily_of, needs_for, row_of, uncounted
from gm_tool.reservoirs.odds import NEGLIGIBLE, binomial, kept_odds
from gm_tool.words import a_few, counted, dice, percent

LIKELY_ENOUGH = 0.9
_CURVE_POINTS = 14
_SCALE, _SLOT = 2.0**59, 15  # a chance as an integer, and the bytes that hold the product of two

Spread = dict[int, float]  # the chance of each number of dice lost; what would empty the party's is left out


class _User(NamedTuple):
    own: int
    loss: float  # the chance that a portion costs a die
    days: range
    portions: int  # on each of those days

    @property
    def rolls(self) -> int:
        return len(self.days) * self.portions


@dataclass(frozen=True)
class PartyForecast:
    name: str
    today: int
    days: int
    needs: Sequence[Need]
    left_out: Sequence[str] = ()  # who have none, and so cannot run dry

    @classmethod
    def of(cls, campaign: Campaign, name: str, days: int) -> "PartyForecast":
        """A supply that is paused is taken to be in use, and one that is not daily to be a portion a day."""
        if not 1 <= days <= limits.FORECAST_DAYS:
            raise Refusal(f"A forecast is for 1 to {limits.FORECAST_DAYS} days.")
        row = row_of(campaign, name)
        if (daily := daily_of(row)) is None or daily.paused:
            row = [
                replace(each, daily=replace(each.daily or Daily(), paused=False))
                if each.daily or not daily
                else each
                for each in row
            ]
        if not (needs := needs_for(campaign, row)):
            raise Refusal(f"Nobody present has {name}. Create it, or mark its owner here.")
        forecast = cls(
            needs[0].name, campaign.today, days, needs, [each.name for each in uncounted(campaign, name)]
        )
        if max(user.rolls for user in forecast._users) > limits.FORECAST_PORTIONS:
            raise Refusal(f"A forecast is for at most {limits.FORECAST_PORTIONS:,} portions each.")
        return forecast

    @cached_property
    def each(self) -> dict[int | None, float]:
        """The chance of having every portion, by user."""
        return {
            need.owner: _has_the_last(self._users, self._shared, at) for at, need in enumerate(self.needs)
        }

    @cached_property
    def everyone(self) -> float:
        return _all_last(self._users, self._shared)

    @cached_property
    def pooled(self) -> float:
        return _all_last(_holding(self._users, 0), self._shared + sum(user.own for user in self._users))

    @property
    def is_pooled(self) -> bool:
        """Whether all draw on one reservoir as it is."""
        return len({each.id for need in self.needs for each in need.sources}) == 1

    @cached_property
    def dice_needed(self) -> int:
        """For all to last nine times in ten: of their own, beside the party's; or in the one that all use."""
        users = self._users

        def enough(count: int) -> bool:
            held = (_holding(users, 0), count) if self.is_pooled else (_holding(users, count), self._shared)
            return _all_last(*held) >= LIKELY_ENOUGH - 1e-12

        rolls = [user.rolls for user in users]
        return bisect_left(range((sum if self.is_pooled else max)(rolls) + 1), True, key=enough)

    def curve(self) -> list["PartyForecast"]:
        """For evenly spaced numbers of days, to somewhat beyond these."""
        last = max(self.days * 3 // 2 + 1, 7)
        step = -(-last // _CURVE_POINTS)
        first = (self.days - 1) % step + 1
        return [
            PartyForecast(self.name, self.today, days, self.needs) for days in range(first, last + 1, step)
        ]

    @property
    def question(self) -> str:
        the = "" if self.name.casefold().startswith("the ") else "the "
        return f"Will {the}{self.name} last {counted(self.days, 'day')}?"

    @property
    def advice(self) -> str:
        have = "has none, and is" if len(self.left_out) == 1 else "have none, and are"
        return self._prospect + f" {a_few(self.left_out)} {have} not counted." * bool(self.left_out)

    @property
    def _prospect(self) -> str:
        if self.everyone == 1:
            return "It lasts, whatever the dice do."
        if not self.dice_needed:
            return "The party’s alone would see everyone through 9 times in 10."
        chances = {round(chance, 9) for chance in self.each.values()}
        worst = min(self.needs, key=lambda need: self.each[need.owner])
        alone = sum(round(chance, 9) == min(chances) for chance in self.each.values()) == 1
        weakest = f"{worst.who} is likeliest to run dry. " * (alone and not self.is_pooled)
        beside = ", beside the party’s," * bool(self._shared)
        amount = dice(self.dice_needed) + ("" if self.is_pooled else f" each{beside}")
        return f"{weakest}{amount} would see everyone through 9 times in 10."

    def __str__(self) -> str:
        if self.is_pooled:
            return f"{percent(self.everyone)} that it lasts. {self.advice}"
        each = ", ".join(f"{need.who} {percent(self.each[need.owner])}" for need in self.needs)
        return (
            f"{percent(self.everyone)} that all last, {percent(self.pooled)} pooled ({each}). {self.advice}"
        )

    @cached_property
    def _users(self) -> list[_User]:
        return [
            _User(
                sum(each.dice for each in need.sources if each.owner == need.owner),
                _loss(need),
                need.days_among(self.today, self.days),
                need.daily.portions,
            )
            for need in self.needs
        ]

    @cached_property
    def _shared(self) -> int:
        return max(
            (each.dice for need in self.needs for each in need.sources if each.owner != need.owner), default=0
        )


@lru_cache(maxsize=64)
def _loss(need: Need) -> float:
    return float(kept_odds(need.pool)[0])


def _holding(users: Sequence[_User], own: int) -> list[_User]:
    return [user._replace(own=own) for user in users]


def _has_the_last(users: Sequence[_User], shared: int, at: int) -> float:
    """Whoever has their last portion has had them all."""
    user = users[at]
    if _is_sure(users, shared, at):
        return 1.0
    if _is_all_but_sure(users, shared):
        return _honest(1.0, True)
    before = _rolls_before(users, at)
    own, excess = _split(user, user.rolls - 1, shared)
    others = _excesses(
        ((each, rolls) for place, (each, rolls) in enumerate(zip(users, before, strict=True)) if place != at),
        shared,
    )
    return _honest(
        own + _stays_below(excess, others, shared),
        bool(user.own or shared),
    )


def _all_last(users: Sequence[_User], shared: int) -> float:
    """By who is the last to draw on the party's: all is well if they still find a die there."""
    if sum(max(0, user.rolls - user.own) for user in users) <= shared:  # even if every die is lost
        return 1.0
    order = sorted((at for at, user in enumerate(users) if user.rolls), key=lambda at: _last_turn(users, at))
    # The last to drink is the likeliest to find nothing, which ends the search soonest.
    if all(_is_sure(users, shared, at) for at in reversed(order)):
        return 1.0
    if _is_all_but_sure(users, shared):
        return _honest(1.0, True)
    possible = all(users[at].own or shared for at in order)
    if not any(user.own for user in users):
        before = _excesses(zip(users, _rolls_before(users, order[-1]), strict=True), shared)
        return _honest(sum(before.values()), possible)
    chance, earlier = 1.0, {0: 1.0}
    for user in (users[at] for at in order):
        own, excess = _split(user, user.rolls - 1, shared)
        chance = chance * own + _stays_below(excess, earlier, shared)
        if shared:
            earlier = _added(earlier, _excesses([(user, user.rolls)], shared), shared)
    return _honest(chance, possible)


def _last_turn(users: Sequence[_User], at: int) -> tuple[int, int, int]:
    return users[at].days[-1], users[at].portions - 1, at


def _rolls_before(users: Sequence[_User], at: int) -> list[int]:
    """How often each has rolled when this one comes to their last portion."""
    day, portion, _ = _last_turn(users, at)
    return [
        bisect_left(user.days, day) * user.portions
        + (day in user.days) * min(user.portions, portion + (place < at))
        for place, user in enumerate(users)
    ]


def _is_sure(users: Sequence[_User], shared: int, at: int) -> bool:
    if users[at].rolls <= users[at].own:
        return True
    worst = sum(max(0, rolls - user.own) for user, rolls in zip(users, _rolls_before(users, at), strict=True))
    return worst < shared


def _is_all_but_sure(users: Sequence[_User], shared: int) -> bool:
    """By Hoeffding's bound, the party's alone would fail too seldom for a float to tell."""
    spread = sqrt(-log(NEGLIGIBLE) * sum(user.rolls for user in users) / 2)
    return sum(user.rolls * user.loss for user in users) + spread < shared


def _honest(chance: float, possible: bool) -> float:
    """Rounding must make nothing look certain or hopeless that is not."""
    return min(max(chance, NEGLIGIBLE), 1 - 1e-15) if possible else 0.0


def _split(user: _User, rolls: int, shared: int) -> tuple[float, Spread]:
    """The chance that a die of their own is left; and otherwise, what they have cost the party's."""
    losses = binomial(rolls, user.loss)
    excess = {lost - user.own: chance for lost, chance in losses.items() if 0 <= lost - user.own < shared}
    return sum(chance for lost, chance in losses.items() if lost < user.own), excess


def _excesses(rolling: Iterable[tuple[_User, int]], shared: int) -> Spread:
    if not shared:
        return {}
    spreads: list[Spread] = []
    # Those with none of their own and the same odds are as one user.
    empty_handed: Counter[float] = Counter()
    for user, rolls in rolling:
        if user.own:
            own, excess = _split(user, rolls, shared)
            spreads.append(excess | {0: own + excess.get(0, 0.0)})
        else:
            empty_handed[user.loss] += rolls
    spreads += [binomial(rolls, loss) for loss, rolls in empty_handed.items()]
    return reduce(lambda one, other: _added(one, other, shared), spreads, {0: 1.0})


def _added(one: Spread, other: Spread, below: int) -> Spread:
    """Multiplies two long integers with a chance in each slot, which is much faster than two loops."""
    if not one or not other:
        return {}
    if one == {0: 1.0} or other == {0: 1.0}:
        return {lost: chance for lost, chance in (other if one == {0: 1.0} else one).items() if lost < below}
    least, slots = min(one) + min(other), max(one) - min(one) + max(other) - min(other) + 1
    product = (_packed(one) * _packed(other)).to_bytes(slots * _SLOT, "little")
    chances = (
        (least + at, int.from_bytes(product[at * _SLOT : (at + 1) * _SLOT], "little") / _SCALE**2)
        for at in range(min(slots, below - least))
    )
    return {lost: chance for lost, chance in chances if chance > NEGLIGIBLE}


def _packed(spread: Spread) -> int:
    slots = (
        int(spread.get(lost, 0) * _SCALE).to_bytes(_SLOT, "little")
        for lost in range(min(spread), max(spread) + 1)
    )
    return int.from_bytes(b"".join(slots), "little")


def _stays_below(one: Spread, other: Spread, below: int) -> float:
    """The chance that their sum does."""
    losses = sorted(other)
    fewer = [0.0, *accumulate(other[lost] for lost in losses)]
    return sum(chance * fewer[bisect_left(losses, below - lost)] for lost, chance in one.items())
