"""What a typed purchase or price leads to."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Step
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost
from gm_tool.wealth.buying import usual_purchase
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.routes import Route, explain, open_routes
from gm_tool.words import percent


@dataclass(frozen=True)
class Shop(Step):
    """A purchase, which may wait for a roll, a route or, if its cost has no id, a price."""

    cost: Cost
    buyer: int | None = None  # None only to look it up
    quantity: int = 1
    terms: str = ""
    outright: Draft | None = None  # where it takes no roll and breaks no rule

    def preview(self) -> str:
        return self.terms

    def finish(self, rng: Random) -> Draft:
        return self.outright or super().finish(rng)


@dataclass(frozen=True)
class Quote(Answer):
    shop: Shop


def price_of(cost: Cost) -> str:
    return f"Level {cost.level}, difficulty {cost.difficulty}"


def best_route(campaign: Campaign, buyer: int, cost: Cost) -> str:
    """The surest way for them to pay, with its odds, or else what stands in the way."""
    usual = usual_purchase(campaign, buyer, cost)

    def chance(route: Route) -> Fraction:
        challenge = replace(usual, route=route).challenge(campaign)
        return challenge.odds[Outcome.success] + challenge.odds[Outcome.style] if challenge else Fraction(1)

    route = max(open_routes(campaign, buyer, cost.level), key=chance, default=None)
    if route is None:
        return explain(campaign, campaign.personal_purse(buyer), cost.level)
    odds = f", {percent(chance(route))} success" if route.rolls(campaign, cost.level) else ""
    return f"{', '.join(route.describe(campaign, cost.level))}{odds}."
