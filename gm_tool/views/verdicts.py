"""What a cost means to a buyer."""

from fractions import Fraction

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Cost, Purse
from gm_tool.stats import Tag, Tone
from gm_tool.wealth.buying import SPENDING_RATING
from gm_tool.wealth.dice import Outcome, odds
from gm_tool.wealth.routes import Verdict
from gm_tool.wealth.stunts import BARGAIN_BONUS, matching_bargain
from gm_tool.words import percent

OUTCOME_TONES: dict[Outcome, Tone] = {
    Outcome.failure: "bad",
    Outcome.tie: "warn",
    Outcome.success: "good",
    Outcome.style: "special",
}
_MARKS: dict[Verdict, tuple[str, Tone]] = {Verdict.free: ("✓", "good"), Verdict.advantage: ("↑", "special")}

SPENDING_REMINDER = (
    ("Below your level", "It is yours, with no roll."),
    (
        "At your level",
        "Roll four Fate dice and add 1, against the difficulty. Each invoke is +2 or a re-roll.",
    ),
    ("One above", "An invoke of an advantage that permits it, such as a loan, buys the right to roll."),
    ("Success", "You get it. Beat the difficulty by 3 for a free invoke on its aspect."),
    ("Tie", "Walk away, or buy it and keep to purchases below your level for a month."),
    ("Failure", "Buy it and drop a level for a month, or walk away and keep below your level for a month."),
)


def spending_odds(cost: Cost, bonus: int = 0) -> dict[Outcome, Fraction]:
    return odds(cost.difficulty, SPENDING_RATING + bonus)


def describe_odds(chances: dict[Outcome, Fraction]) -> str:
    names = ("Failure", "Tie", "Success", "With style")
    return " · ".join(
        f"{name} {percent(chances[outcome])}" for name, outcome in zip(names, Outcome, strict=True)
    )


def verdict_tag(verdict: Verdict, cost: Cost, bonus: int = 0) -> Tag:
    if verdict is Verdict.roll:
        chances = spending_odds(cost, bonus)
        return Tag(f"Roll · {percent(chances[Outcome.success] + chances[Outcome.style])} success", "warn")
    mark, tone = _MARKS.get(verdict, ("×", "bad"))
    return Tag(f"{mark} {verdict.value}", tone)


def verdict_for(campaign: Campaign, buyer: int, purse: Purse, cost: Cost) -> Tag:
    verdict = Verdict.of(campaign, purse, cost.level)
    bargain = verdict is Verdict.roll and matching_bargain(campaign, buyer, cost)
    return verdict_tag(verdict, cost, BARGAIN_BONUS if bargain else 0)
