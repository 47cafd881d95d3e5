"""What a cost means to a buyer."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Cost, Purse
from gm_tool.stats import Tag, Tone
from gm_tool.wealth.buying import SPENDING_RATING
from gm_tool.wealth.dice import Outcome, odds, success_in
from gm_tool.wealth.routes import Route, Verdict, open_routes, who_could
from gm_tool.wealth.stunts import BARGAIN_BONUS, matching_bargain
from gm_tool.words import percent

OUTCOME_TONES: dict[Outcome, Tone] = {
    Outcome.failure: "bad",
    Outcome.tie: "warn",
    Outcome.success: "good",
    Outcome.style: "special",
}
_MARKS: dict[Verdict, tuple[str, Tone]] = {Verdict.free: ("✓", "good"), Verdict.advantage: ("↑", "special")}


def spending_odds(cost: Cost, bonus: int = 0) -> dict[Outcome, Fraction]:
    return odds(cost.difficulty, SPENDING_RATING + bonus)


def describe_odds(chances: dict[Outcome, Fraction]) -> str:
    failure, tie, style = (percent(chances[each]) for each in (Outcome.failure, Outcome.tie, Outcome.style))
    return f"Failure {failure} · Tie {tie} · Success {percent(success_in(chances))} ({style} with style)"


def verdict_tag(verdict: Verdict, cost: Cost, bonus: int = 0) -> Tag:
    if verdict is Verdict.roll:
        return Tag(f"Roll · {percent(success_in(spending_odds(cost, bonus)))} success", "warn")
    mark, tone = _MARKS.get(verdict, ("×", "bad"))
    return Tag(f"{mark} {verdict.value}", tone)


class Judge(Protocol):
    def affords(self, cost: Cost) -> bool: ...

    def ease(self, cost: Cost) -> tuple[int, int]:
        """To sort by: the surest first."""

    def tag(self, cost: Cost) -> Tag: ...


@dataclass(frozen=True)
class AtLevel:
    """For a look-up with no buyer."""

    level: int

    def affords(self, cost: Cost) -> bool:
        return cost.level <= self.level

    def ease(self, cost: Cost) -> tuple[int, int]:
        return cost.level, cost.difficulty

    def tag(self, cost: Cost) -> Tag:
        return verdict_tag(Verdict.at_level(cost.level, self.level), cost)


class Means:
    """What one buyer can pay for. Routes go by level alone, so a long chart is judged seven times."""

    def __init__(
        self, campaign: Campaign, buyer: int, held: Collection[int] = (), purse: int | None = None
    ) -> None:
        """With a `purse`, by that one only."""
        self._campaign, self._buyer, self._held, self._purse = campaign, buyer, held, purse
        self._best: dict[int, Route | None] = {}
        self._rolls: dict[int, bool] = {}
        self._bargains: dict[str, int] = {}
        self._tags: dict[tuple[int, int, int], Tag] = {}

    def best(self, level: int) -> Route | None:
        if level not in self._best:
            routes = open_routes(self._campaign, self._buyer, level, self._held)
            best = next((each for each in routes if self._purse in (None, each.purse)), None)
            self._best[level], self._rolls[level] = best, bool(best and best.rolls(self._campaign, level))
        return self._best[level]

    def affords(self, cost: Cost) -> bool:
        return self.best(cost.level) is not None

    def ease(self, cost: Cost) -> tuple[int, int]:
        """What uses something up comes after what does not."""
        if (route := self.best(cost.level)) is None:
            return 4, cost.level
        rolls = self._rolls[cost.level]
        return 2 * (route.way != "purse") + rolls, cost.difficulty - self._bonus(
            cost
        ) if rolls else cost.level

    def tag(self, cost: Cost) -> Tag:
        key = cost.level, cost.difficulty, self._bonus(cost)
        if key not in self._tags:
            route = self.best(cost.level)
            self._tags[key] = self._open(route, cost) if route else self._closed(cost)
        return self._tags[key]

    def _bonus(self, cost: Cost) -> int:
        if cost.category not in self._bargains:
            matches = matching_bargain(self._campaign, self._buyer, cost)
            self._bargains[cost.category] = BARGAIN_BONUS if matches else 0
        return self._bargains[cost.category]

    def _open(self, route: Route, cost: Cost) -> Tag:
        campaign = self._campaign
        verdict = Verdict.roll if self._rolls[cost.level] else Verdict.free
        tag, purse = verdict_tag(verdict, cost, self._bonus(cost)), campaign.get(Purse, route.purse)
        if route.way == "purse":
            return tag if purse.kind == "personal" else Tag(f"{tag.text} · {purse.name}", tag.tone)
        spent = "Reserves" if route.way == "reserves" else route.describe(campaign, cost.level)[0]
        if route.permit and route.permit.paid:
            spent = "a fate point"
        return Tag(f"{tag.text.removesuffix(' success')} · uses {spent}", "special")

    def _closed(self, cost: Cost) -> Tag:
        campaign, buyer = self._campaign, self._buyer
        routes = open_routes(campaign, buyer, cost.level) if self._held else []
        if waiting := next((each for each in routes if self._purse in (None, each.purse)), None):
            return Tag(f"Waits for {campaign.get(Purse, waiting.purse).name}")
        purses = [each for each in campaign.purses_of(buyer) if self._purse in (None, each.id)]
        verdicts = [Verdict.of(campaign, purse, cost.level) for purse in purses]
        if Verdict.advantage in verdicts:
            return verdict_tag(Verdict.advantage, cost)
        tag, able = verdict_tag(verdicts[0], cost), who_could(campaign, buyer, cost.level)
        who = able[0][0].name if len(able) == 1 else f"{len(able)} others"
        return Tag(f"{tag.text} · {who} could", tag.tone) if able else tag
