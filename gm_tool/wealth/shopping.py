"""Prices and routes in words, for the panel and the quick bar alike."""

from dataclasses import replace

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Cost, Purse
from gm_tool.wealth.buying import Purchase, usual_purchase
from gm_tool.wealth.chart import lasts_of
from gm_tool.wealth.dice import success_in
from gm_tool.wealth.lasts import lasts_in_words
from gm_tool.wealth.places import Market
from gm_tool.wealth.routes import explain, loan_routes, open_routes, who_could
from gm_tool.wealth.stunts import BARGAIN_BONUS
from gm_tool.words import listed, percent


def price_of(cost: Cost) -> str:
    return f"Level {cost.level}, difficulty {cost.difficulty}"


def price_here(campaign: Campaign, cost: Cost) -> str:
    market = Market.here(campaign)
    here = market.priced(cost)
    return price_of(here) + f" here ({market.remark(here)})" * bool(market.remark(here))


def how_it_pays(campaign: Campaign, purchase: Purchase) -> tuple[str, str]:
    """The name of its route; and what that takes, with the odds and what it uses up."""
    route = purchase.route
    name, how = route.describe(campaign, purchase.level)
    challenge = purchase.challenge(campaign)
    odds = f", {percent(success_in(challenge.odds))} success" if challenge else ""
    return name, how + odds + ", spending this month’s use" * (route.way == "reserves")


def terms_of(campaign: Campaign, purchase: Purchase, *, rolled: bool = False) -> str:
    """Its price, how long it lasts, and why it is paid for as it is."""
    route, asked, item = purchase.route, purchase.list_price, purchase.item
    text = f"Level {purchase.level}" + f" (asked {asked.level + purchase.bulk})" * (asked.level != item.level)
    text += f", difficulty {item.difficulty}" + f" (asked {asked.difficulty})" * (
        asked.difficulty != item.difficulty
    )
    if not purchase.used_at_once and (lasts := lasts_of(item)) not in ("kept", "used up"):
        text += f", lasts {lasts_in_words(lasts)}"
    if route.way != "purse":
        text += ". {}: {}.".format(*route.describe(campaign, purchase.level))
    elif not purchase.obstacle(campaign):
        text += f". {explain(campaign, campaign.get(Purse, route.purse), purchase.level)}"
    return text + f" Bargain Hunter adds {BARGAIN_BONUS}." * (rolled and purchase.bargain)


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
    return "; or ".join(", ".join(how_it_pays(campaign, way)) for way in [ways[0], *surer[:1]]) + "."
