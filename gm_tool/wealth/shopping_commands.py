"""What can be typed about prices and buying."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Literal

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Commands, Misfit, Said
from gm_tool.model.phrasing import (
    AGENT,
    COUNT,
    EACH,
    EVERYONE,
    SUBJECT,
    THE,
    WHAT_IS,
    WHO,
    alone,
    by_name,
    how_many,
    who,
)
from gm_tool.model.records import Character, Cost, Purse
from gm_tool.model.slots import FreeText, Named, OneOf
from gm_tool.wealth import buying, pack
from gm_tool.wealth.basket import Pick
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.places import Market
from gm_tool.wealth.routes import Route, loan_routes, open_routes, who_could
from gm_tool.wealth.shopping import best_route, how_it_pays, price_here
from gm_tool.wealth.shopping_steps import Quote, Shop, ShopTogether
from gm_tool.words import capitalised, listed

COMMANDS = Commands()
MOST_BOUGHT = 999


def _usual(campaign: Campaign) -> list[Cost]:
    return [cost for cost in campaign.all(Cost) if not cost.hidden and cost.market is None]


def _local(campaign: Campaign) -> list[Cost]:
    return [cost for cost in Market.here(campaign).own_goods() if not cost.hidden]


def _on_sale(campaign: Campaign) -> list[Cost]:
    return _usual(campaign) + _local(campaign)


def _only_packed(campaign: Campaign) -> list[tuple[str, str]]:
    known = {cost.name.casefold() for cost in campaign.all(Cost)}
    return [(kind, kind) for kind in pack.kinds() if kind.casefold() not in known]


def _items_of(lines: Callable[[Campaign], Iterable[Cost]]) -> Named[Cost]:
    return Named(
        "item",
        lambda campaign: [(c.name, c) for c in lines(campaign)],
        "open",
        alters_meaning=False,
        counted=True,
    )


# Two lists, so that coming to a town does not have the reader learn a long chart again.
_USUAL, _LOCAL = _items_of(_usual), _items_of(_local)
GOODS = f"({_USUAL}|{_LOCAL})"
_CATEGORY = Named(
    "category",
    lambda campaign: by_name({c.category for c in _on_sale(campaign)}),
    "open",
    alters_meaning=False,
)
_PURSE = Named("purse", lambda campaign: by_name(p.name for p in campaign.all(Purse) if p.kind != "personal"))
_WAY: OneOf[Literal["purse", "reserves", "loan"]] = OneOf(
    "way",
    {
        f"(with|from|using|out of) {THE} [financial] reserves": "reserves",
        "(with|on|using) (a|the) loan|on credit": "loan",
        "(with|from|using|out of) (her|his|their) own (purse|money|pocket|resources)": "purse",
    },
)
_UNLISTED = FreeText("item", "thing")
_PACKED = Named("item", _only_packed, "whole", alters_meaning=False, counted=True)
_THEMSELVES = "[herself|himself|themselves]"
_BUY = (
    "(buy~|by|byu|purchase~|(pay~|shell~ out|fork~ out) for|splash~ out on|order~"
    "|stock~ up on|(tries|tried|attempts|goes|decides) to (buy|purchase))"
    f" {_THEMSELVES}"
)
_SOME = f"[{COUNT} [more|x]|{THE}|some] [new]"
_WHERE = (
    "(at|in|from) [* the|a] (market|bazaar|shop|store|town|merchant|trader|smith|smithy|blacksmith"
    "|stables|stall|vendor|armourer|armorer|tailor|pedlar|peddler|shopkeeper)"
)
_BORROWS = OneOf("borrows", {"borrow~ [money]|take~ [out] a loan": True})
_SECRETLY = OneOf("secretly", {"secretly|in secret": True})
_PAYING = f"((from|with|using|out of) {THE} {_PURSE}|{_WAY})"


def _goods(said: Said) -> Named[Cost]:
    return _LOCAL if _LOCAL in said else _USUAL


def _a_cheap_thing(campaign: Campaign) -> str:
    cost = next((cost for cost in _on_sale(campaign) if cost.level == 1 and " " not in cost.name), None)
    return cost.name if cost else ""


@COMMANDS.act(
    "Buy",
    f"{SUBJECT} {_BUY} {_SOME} [(set|sets|suit|suits|pair|pairs) of] {GOODS} [{EACH}] [{_WHERE}|{_PAYING}]",
    f"{WHO} {_SECRETLY} {_BUY} {_SOME} {GOODS} [{EACH}] [{_PAYING}]",
    f"{WHO} {_BUY} {_SOME} {GOODS} [{EACH}] [{_PAYING}] {_SECRETLY}",
    f"{WHO} (pick~ up|get~|grab~|acquire~) {_THEMSELVES} {_SOME} {GOODS} {_WHERE}",
    f"({AGENT} sell~|sell) ({WHO} {_SOME} {GOODS}|{_SOME} {GOODS} to {WHO})",
    f"{SUBJECT} {_BUY} {GOODS} (x {COUNT}|{COUNT} [x])",
    f"{WHO} {_BORROWS} (to buy|for) {_SOME} {GOODS}",
    f"buy {_SOME} {GOODS} for {WHO}",
    f"buy {WHO} {_SOME} {GOODS}",
    guesses=[f"{SUBJECT} (get~|hire~|rent~|book~|acquire~|(wants|would like) to buy) {_SOME} {GOODS}"],
    gist=("buy", f"{GOODS}"),
    examples=[
        "iris buys a horse",
        "iris buy 3 spears",
        "all buy normal food",
        "iris buys a townhouse on a loan",
    ],
    invitation=lambda campaign: "".join(
        f"{c.name} buys {_a_cheap_thing(campaign)}" for c in campaign.present[:1]
    ),
)
def _buy(said: Said) -> Shop | ShopTogether:
    campaign, buyers = said.campaign, who(said)
    if len(buyers) > 1:
        if EACH not in said and said.get(EVERYONE, "") != "each":
            raise Misfit("Say who buys it, or that they each do.")
        return ShopTogether.of(campaign, [Pick.of(*_purchase(said, buyer)) for buyer in buyers])
    (buyer,), cost = buyers, said[_goods(said)]
    purchase, named = _purchase(said, buyer)
    price, outright = price_here(campaign, cost), None
    if purchase.is_plain(campaign):
        purse = campaign.get(Purse, purchase.route.purse)
        shared = f" from {purse.name}" * (purse.kind != "personal")
        terms = f"{buyer.name} buys {purchase.name}{shared} with no roll."
        outright = buying.buy(campaign, purchase).draft
    elif named:
        terms = (
            f"{buyer.name}: {purchase.obstacle(campaign) or ', '.join(how_it_pays(campaign, purchase)) + '.'}"
        )
    else:
        terms = _for(campaign, buyer, cost)
    terms += " In secret." * purchase.secret
    route = purchase.route if named else None
    return Shop(cost, buyer.id, purchase.quantity, f"{price}. {terms}", outright, route, purchase)


def _purchase(said: Said, buyer: Character) -> tuple[Purchase, bool]:
    """And whether its route was named."""
    campaign = said.campaign
    usual = buying.usual_purchase(campaign, buyer.id, said[_goods(said)])
    purchase = dataclasses.replace(
        usual, quantity=_quantity(how_many(said, _goods(said))), secret=_SECRETLY in said
    )
    routes, own = open_routes(campaign, buyer.id, usual.level), usual.route.purse
    if _PURSE in said:
        theirs = [
            each.id
            for each in campaign.purses_of(buyer.id)
            if each.name.casefold() == said[_PURSE].casefold()
        ]
        if not theirs:
            raise Refusal(f"{buyer.name} has no share in {said[_PURSE]}. Name another purse.")
        routes = [route for route in routes if route.purse in theirs] or [Route(theirs[0])]
    elif _BORROWS in said or said.get(_WAY, "purse") == "loan":
        # "With the loan" is the one that they have.
        held = [route for route in routes if route.way == "advantage" and _BORROWS not in said]
        if not (routes := held or loan_routes(campaign, buyer.id, usual.level)):
            raise Refusal(f"A loan is for what is one level up. {_for(campaign, buyer, usual.item)}")
    elif _WAY in said:
        routes = [Route(own, said[_WAY])]
    else:
        return buying.by_best_route(campaign, purchase), False
    return dataclasses.replace(purchase, route=routes[0]), True


@COMMANDS.act(
    "Price and buy what is not on the chart",
    f"{SUBJECT} {_BUY} {_SOME} {_UNLISTED}",
    examples=["karim buys a rope"],
)
def _buy_unlisted(said: Said) -> Shop:
    cost = Cost(name=capitalised(said[_UNLISTED]), level=0)
    terms = f"{cost.name} is not on the chart: say what it costs."
    if packed := _in_the_pack(said):
        terms += f" The cost pack has {packed[0].name} at level {packed[0].level}."
        cost = replace(packed[0], name=cost.name)
    return Shop(cost, alone(said).id, _quantity(how_many(said)), terms)


def _quantity(quantity: int) -> int:
    if quantity > MOST_BOUGHT:
        raise Refusal(f"Buy at most {MOST_BOUGHT} at a time.")
    return quantity


@COMMANDS.question(
    "What does it cost?",
    f"{THE} {GOODS}",
    f"(how much [* is|are|'s|for]|how (expensive|dear) (is|are)|what level (is|are)) {THE} {GOODS} [worth]",
    f"(how much|what) (does|do|would|will|'s) {THE} {GOODS} (cost|go for)",
    f"[{WHAT_IS}] [the] (price|cost|level|difficulty) [* of|for|on] {THE} {GOODS}",
    f"({WHAT_IS}|look up|lookup) {THE} {GOODS} [worth]",
    f"{GOODS} (price|cost|costs)",
    f"how much (to buy|would it cost to buy|does it cost to buy) {THE} {GOODS}",
    f"(is|are) {THE} {GOODS} (expensive|cheap|dear)",
    gist=("price", f"{GOODS}"),
    examples=["horse", "how much is a horse"],
    needs_campaign=False,
    invitation=lambda campaign: f"price of {_a_cheap_thing(campaign)}",
)
def _price(said: Said) -> Quote:
    cost = said[_goods(said)]
    text = price_here(said.campaign, cost)
    if said.selected:
        text += f". {_for(said.campaign, said.campaign.character(said.selected), cost)}"
    elif unsold := Market.here(said.campaign).obstacle(cost):
        text += f". {unsold}"
    return Quote(text, Shop(cost))


@COMMANDS.question(
    "What is in a category?",
    f"category {_CATEGORY}",
    f"(list|what [kinds of]) {_CATEGORY} [(is|are) there]",
    guesses=[f"{_CATEGORY}"],
    examples=["list boats"],
    needs_campaign=False,
)
def _category(said: Said) -> Quote:
    market, category = Market.here(said.campaign), said[_CATEGORY].casefold()
    costs = [market.priced(cost) for cost in _on_sale(said.campaign) if cost.category.casefold() == category]
    return Quote(", ".join(f"{cost.name} (level {cost.level})" for cost in costs), Shop(costs[0]))


@COMMANDS.question(
    "Can they afford it?",
    f"(can|could) {WHO} (afford [to buy]|buy|get|pay for) {_SOME} {GOODS}",
    f"(does|do) {WHO} have enough [money] (for|to buy) {THE} {GOODS}",
    f"(is|are) {WHO} (able to (afford|buy)|rich enough (for|to buy)) {THE} {GOODS}",
    f"(how much (is|are) {THE} {GOODS}|(is|are) {THE} {GOODS} (too (expensive|dear)|affordable)) for {WHO}",
    f"(what|how much) (does|would|will) {THE} {GOODS} cost [for] {WHO}",
    fallbacks=[f"{WHO} {GOODS}"],
    gist=("afford", f"{GOODS}"),
    examples=["iris townhouse", "can iris afford a townhouse"],
)
def _afford(said: Said) -> Quote:
    cost, buyers = said[_goods(said)], who(said)
    alone = len(buyers) == 1
    routes = " ".join(_for(said.campaign, buyer, cost, with_others=alone) for buyer in buyers)
    return Quote(f"{price_here(said.campaign, cost)}. {routes}", Shop(cost, buyers[0].id))


@COMMANDS.question(
    "Who can afford it?",
    f"(who|which of (us|them)) (can|could) (afford [to buy]|buy|pay for) {_SOME} {GOODS}",
    f"(can|could) (anyone|anybody|someone) (afford [to buy]|buy|pay for) {_SOME} {GOODS}",
    f"who (is|'s) rich enough (for|to buy) {THE} {GOODS}",
    examples=["who can afford a sword"],
)
def _who_can(said: Said) -> Quote:
    campaign, cost = said.campaign, said[_goods(said)]
    market = Market.here(campaign)
    able = [each for each, _ in who_could(campaign, 0, market.priced(cost).level)]
    unable = [each.name for each in campaign.present if each not in able]
    answers = [_for(campaign, each, cost) for each in able]
    answers += [f"Not {listed(unable, 'or')}." if able else "Nobody can."] * bool(unable or not able)
    return Quote(f"{price_here(campaign, cost)}. {market.obstacle(cost) or ' '.join(answers)}", Shop(cost))


@COMMANDS.question(
    "What does the cost pack have?",
    f"(how much (is|are|'s|for)|[{WHAT_IS}] [the] (price|cost) (of|for)|look up|lookup) {THE} {_UNLISTED}",
    f"(how much|what) (does|do|would|will) {THE} {_UNLISTED} cost",
    guesses=[f"{THE} {_PACKED}"],
    examples=["how much is a lantern"],
    needs_campaign=False,
)
def _packed_price(said: Said) -> Quote:
    name, chart = said.get(_PACKED, "") or said[_UNLISTED], said.campaign.all(Cost)
    withheld = [cost for cost in chart if cost.hidden or name.casefold() in cost.name.casefold()]
    if not (costs := pack.called(name, withheld) or pack.ending_in(name, withheld)):
        raise Misfit(f"{capitalised(name)} is not on the chart or in the cost pack. Check the spelling.")
    prices = "; ".join(f"{cost.name}, level {cost.level}" for cost in costs[:4])
    return Quote(f"Not on the chart. {capitalised(pack.MARK)}: {prices}.", Shop(costs[0]))


def _in_the_pack(said: Said) -> list[Cost]:
    hidden = (cost for cost in said.campaign.all(Cost) if cost.hidden)
    return pack.called(said[_UNLISTED], hidden)


def _for(campaign: Campaign, buyer: Character, cost: Cost, *, with_others: bool = True) -> str:
    return f"{buyer.name}: {best_route(campaign, buyer.id, cost, with_others=with_others)}"
