"""What a typed purchase or price leads to."""

from dataclasses import dataclass, replace
from random import Random

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Step
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost, Purse
from gm_tool.wealth.buying import Purchase, usual_purchase
from gm_tool.wealth.dice import success_in
from gm_tool.wealth.places import Market
from gm_tool.wealth.routes import explain, loan_routes, open_routes, who_could
from gm_tool.words import listed, percent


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

    def plain(self) -> Draft | None:
        return self.outright

    def noted(self, note: str) -> Step:
        if self.outright:
            self.outright.note = note
        return self


@dataclass(frozen=True)
class Quote(Answer):
    shop: Shop


def price_of(cost: Cost) -> str:
    return f"Level {cost.level}, difficulty {cost.difficulty}"


def terms_of(campaign: Campaign, purchase: Purchase) -> str:
    """Its route, with the odds and what it uses up."""
    route = purchase.route
    name, how = route.describe(campaign, purchase.level)
    challenge = purchase.challenge(campaign)
    odds = f", {percent(success_in(challenge.odds))} success" if challenge else ""
    return f"{name}, {how}{odds}" + ", using this month’s" * (route.way == "reserves")


def best_route(campaign: Campaign, buyer: int, cost: Cost, *, with_others: bool = True) -> str:
    """The best way for them to pay, and any that is surer at a price; or else what stands in the way."""
    usual = usual_purchase(campaign, buyer, cost)
    if unsold := Market.here(campaign).obstacle(usual.item):
        return unsold
    ways = [replace(usual, route=route) for route in open_routes(campaign, buyer, usual.level)]
    if not ways:
        lent = loan_routes(campaign, buyer, usual.level)
        why = explain(campaign, campaign.get(Purse, (lent or [usual.route])[0].purse), usual.level)
        able = [each.name for each, _ in who_could(campaign, buyer, usual.level)] * with_others
        return why + f" {listed(able, 'or')} could." * bool(able)
    surer = [way for way in ways if ways[0].challenge(campaign) and not way.challenge(campaign)]
    return "; or ".join(terms_of(campaign, way) for way in [ways[0], *surer[:1]]) + "."
