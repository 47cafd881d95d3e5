"""What can be typed about buying and fate points."""

import dataclasses

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Misfit, Ruling, Said
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import (
    AGENT,
    COUNT,
    EACH,
    EVERYONE,
    HOW_MANY,
    NUMBER,
    SUBJECT,
    THE,
    WHAT_IS,
    WHO,
    WHOSE,
    alone,
    asking,
    awarding,
    by_name,
    docking,
    for_each,
    gaining,
    granting,
    how_many,
    losing,
    setting,
    tally,
    who,
    why,
)
from gm_tool.model.records import Character, Cost, Purse
from gm_tool.model.slots import FreeText, Named
from gm_tool.wealth import buying
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.rolls import adjust_fate_points
from gm_tool.wealth.shopping import Quote, Shop, best_route, price_of
from gm_tool.words import capitalised

COMMANDS = Commands()
MOST_BOUGHT = 999


def _on_sale(campaign: Campaign) -> list[Cost]:
    return [cost for cost in campaign.all(Cost) if not cost.hidden]


GOODS = Named(
    "item", lambda campaign: [(c.name, c) for c in _on_sale(campaign)], "open", alters_meaning=False
)
_CATEGORY = Named(
    "category",
    lambda campaign: by_name({c.category for c in _on_sale(campaign)}),
    "open",
    alters_meaning=False,
)
_PURSE = Named("purse", lambda campaign: by_name(p.name for p in campaign.all(Purse) if p.kind != "personal"))
_UNLISTED = FreeText("item", "thing")
_THEMSELVES = "[herself|himself|themselves]"
_BUY = (
    "(buy~|by|byu|purchase~|(pay~|shell~ out|fork~ out) for|splash~ out on|order~"
    "|stock~ up on|(tries|tried|attempts|goes|decides) to (buy|purchase))"
    f" {_THEMSELVES}"
)
_SOME = f"[{COUNT} [more|x]|{THE}|some] [new]"
_WHERE = (
    "(at|in|from) [the|a] (market|bazaar|shop|store|town|merchant|trader|smith|smithy|blacksmith"
    "|stables|stall|vendor|armourer|armorer|tailor|pedlar|peddler|shopkeeper)"
)
_FATE = "(fate [points|point]|fp|(points|point) of fate)"


def _a_cheap_thing(campaign: Campaign) -> str:
    cost = next((cost for cost in _on_sale(campaign) if cost.level == 1 and " " not in cost.name), None)
    return cost.name if cost else ""


@COMMANDS.act(
    "Buy",
    f"{SUBJECT} {_BUY} {_SOME} [(set|suit|pair) of] {GOODS} [{EACH}] [{_WHERE}|(from|with) {THE} {_PURSE}]",
    f"{WHO} (pick~ up|get~|grab~|acquire~) {_THEMSELVES} {_SOME} {GOODS} {_WHERE}",
    f"({AGENT} sell~|sell) ({WHO} {_SOME} {GOODS}|{_SOME} {GOODS} to {WHO})",
    f"{SUBJECT} {_BUY} {GOODS} (x {COUNT}|{COUNT} [x])",
    f"buy {_SOME} {GOODS} for {WHO}",
    f"buy {WHO} {_SOME} {GOODS}",
    guesses=[f"{SUBJECT} (get~|hire~|rent~|book~|acquire~|(wants|would like) to buy) {_SOME} {GOODS}"],
    examples=["iris buys a horse", "iris buy 3 spears"],
    invitation=lambda campaign: "".join(
        f"{c.name} buys {_a_cheap_thing(campaign)}" for c in campaign.present[:1]
    ),
)
def _buy(said: Said) -> Shop | Draft:
    if _PURSE in said:
        raise Refusal(f"To pay from {said[_PURSE]}, choose it on the Cost Chart tab.")
    if len(who(said)) == 1:
        return _shop(said, said.campaign, alone(said))
    if EACH not in said and said.get(EVERYONE, "") != "each":
        raise Misfit("Say who buys it, or that they each do.")

    def outright(campaign: Campaign, buyer: Character) -> Draft:
        shop = _shop(said, campaign, buyer)
        if shop.outright is None:
            raise Refusal(f"Buy for one at a time. {shop.terms}")
        return shop.outright

    return for_each(said, outright)


def _shop(said: Said, campaign: Campaign, buyer: Character) -> Shop:
    cost = said[GOODS]
    purchase = buying.usual_purchase(campaign, buyer.id, cost)
    purchase = dataclasses.replace(purchase, quantity=_quantity(how_many(said, GOODS)))
    if purchase.challenge(campaign) or purchase.obstacle(campaign):
        terms = f"{price_of(cost)}. {_for(campaign, buyer, cost)}"
        return Shop(cost, buyer.id, purchase.quantity, terms)
    terms = f"{price_of(cost)}. {buyer.name} buys {purchase.name} with no roll."
    return Shop(cost, buyer.id, purchase.quantity, terms, buying.buy(campaign, purchase).draft)


@COMMANDS.act(
    "Price and buy what is not on the chart",
    f"{SUBJECT} {_BUY} {_SOME} {_UNLISTED}",
    examples=["karim buys a rope"],
)
def _buy_unlisted(said: Said) -> Shop:
    cost = Cost(name=capitalised(said[_UNLISTED]), level=0)
    terms = f"{cost.name} is not on the chart: say what it costs."
    return Shop(cost, alone(said).id, _quantity(how_many(said)), terms)


def _quantity(quantity: int) -> int:
    if quantity > MOST_BOUGHT:
        raise Refusal(f"Buy at most {MOST_BOUGHT} at a time.")
    return quantity


@COMMANDS.question(
    "What does it cost?",
    f"{THE} {GOODS}",
    f"(how much [is|are|'s|for]|how (expensive|dear) (is|are)|what level (is|are)) {THE} {GOODS} [worth]",
    f"(how much|what) (does|do|would|will|'s) {THE} {GOODS} (cost|go for)",
    f"[{WHAT_IS}] [the] (price|cost|level|difficulty) [of|for|on] {THE} {GOODS}",
    f"({WHAT_IS}|look up|lookup) {THE} {GOODS} [worth]",
    f"{GOODS} (price|cost|costs)",
    f"how much (to buy|would it cost to buy|does it cost to buy) {THE} {GOODS}",
    f"(is|are) {THE} {GOODS} (expensive|cheap|dear)",
    examples=["horse", "how much is a horse"],
    needs_campaign=False,
    invitation=lambda campaign: f"price of {_a_cheap_thing(campaign)}",
)
def _price(said: Said) -> Quote:
    cost = said[GOODS]
    text = price_of(cost)
    if said.selected:
        text += f". {_for(said.campaign, said.campaign.character(said.selected), cost)}"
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
    costs = [
        cost for cost in _on_sale(said.campaign) if cost.category.casefold() == said[_CATEGORY].casefold()
    ]
    return Quote(", ".join(f"{cost.name} (level {cost.level})" for cost in costs), Shop(costs[0]))


@COMMANDS.question(
    "Can they afford it?",
    f"(can|could) {WHO} (afford [to buy]|buy|get|pay for) {_SOME} {GOODS}",
    f"(does|do) {WHO} have enough [money] (for|to buy) {THE} {GOODS}",
    f"(is|are) {WHO} (able to (afford|buy)|rich enough (for|to buy)) {THE} {GOODS}",
    f"(how much (is|are) {THE} {GOODS}|(is|are) {THE} {GOODS} (too (expensive|dear)|affordable)) for {WHO}",
    f"(what|how much) (does|would|will) {THE} {GOODS} cost [for] {WHO}",
    fallbacks=[f"{WHO} {GOODS}"],
    examples=["iris townhouse", "can iris afford a townhouse"],
)
def _afford(said: Said) -> Quote:
    cost, buyers = said[GOODS], who(said)
    routes = " ".join(_for(said.campaign, buyer, cost) for buyer in buyers)
    return Quote(f"{price_of(cost)}. {routes}", Shop(cost, buyers[0].id))


def _for(campaign: Campaign, buyer: Character, cost: Cost) -> str:
    return f"{buyer.name}: {best_route(campaign, buyer.id, cost)}"


@COMMANDS.question(
    "How rich are they?",
    f"how (rich|wealthy) (is|are) {WHO}",
    f"[{WHAT_IS}] {WHOSE} (resources|wealth) [level]",
    f"{HOW_MANY} (resources|money|wealth) (does|do) {WHO} have [left]",
    examples=["how rich is iris"],
)
def _resources(said: Said) -> Answer:
    campaign = said.campaign
    return tally(
        said, lambda each: f"Resources {effective_level(campaign, campaign.personal_purse(each.id))}"
    )


@COMMANDS.act(
    "Gain fate points",
    *gaining(_FATE),
    *granting(_FATE),
    awarding("(fate (point|points)|fp)"),
    guesses=[f"[{WHO}] {_FATE} {COUNT}"],
    examples=["iris fate +1", "karim gets a fate point"],
)
def _gain_fate(said: Said) -> Draft:
    return _adjust_fate(said, how_many(said))


@COMMANDS.act(
    "Spend fate points",
    *losing(_FATE, verbs="spend~|use~|pay~|burn~|lose~"),
    *docking(_FATE),
    guesses=[f"[{WHO}] {_FATE} {COUNT}"],
    examples=["iris spends a fate point"],
)
def _spend_fate(said: Said) -> Draft:
    return _adjust_fate(said, -how_many(said))


def _adjust_fate(said: Said, by: int) -> Draft:
    draft = for_each(said, lambda campaign, each: adjust_fate_points(campaign, each, by))
    draft.note = why(said)
    return draft


@COMMANDS.act(
    "Set fate points", *setting(_FATE), guesses=[f"[{WHO}] {_FATE} {NUMBER}"], examples=["iris fate = 5"]
)
def _set_fate(said: Said) -> Ruling:
    return Ruling([replace(each, fate_points=said[NUMBER]) for each in who(said)], why(said))


@COMMANDS.question(
    "How many fate points?",
    *asking(_FATE),
    f"[{WHO}] {_FATE}",
    examples=["how many fate points does iris have"],
)
def _fate(said: Said) -> Answer:
    return tally(said, lambda each: f"Fate points {each.fate_points}")
