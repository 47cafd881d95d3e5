"""The ways in which a character can pay for something."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from gm_tool.errors import Rule
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Aspect, Character, Purse
from gm_tool.wealth.levels import effective_level, restricted_until
from gm_tool.wealth.rolls import Invoke
from gm_tool.wealth.stunts import unspent_reserves

# A failure costs the buyer alone, then the group for a month, then a hoard for good.
_FIRST_TO_PAY = ("personal", "group", "temporary")


class Verdict(Enum):
    free = "No roll"
    roll = "Roll"
    advantage = "Needs an advantage"
    out_of_reach = "Out of reach"
    restricted = "Restricted"
    used_up = "Used up"

    @classmethod
    def at_level(cls, cost: int, level: int) -> "Verdict":
        if cost < level:
            return cls.free
        return cls.roll if cost == level else cls.advantage if cost == level + 1 else cls.out_of_reach

    @classmethod
    def of(cls, campaign: Campaign, purse: Purse, cost: int) -> "Verdict":
        if purse.used_up:
            return cls.used_up
        verdict = cls.at_level(cost, effective_level(campaign, purse))
        if verdict in (cls.roll, cls.advantage) and restricted_until(campaign, purse) is not None:
            return cls.restricted
        return verdict


_ADVICE = {
    Verdict.advantage: "Take a loan, or create an advantage.",
    Verdict.out_of_reach: "Haggle it down, find a richer buyer, or make it an adventure.",
    Verdict.restricted: "Wait, or pay another way.",
    Verdict.used_up: "Pay from another purse.",
}


@dataclass(frozen=True)
class Route:
    purse: int
    way: Literal["purse", "reserves", "advantage", "loan"] = "purse"  # a loan is one yet to be taken
    permit: Invoke | None = None

    def rolls(self, campaign: Campaign, cost: int) -> bool:
        purse = campaign.get(Purse, self.purse)
        if self.way == "reserves":
            return cost > purse.level
        return cost >= effective_level(campaign, purse)

    def obstacle(self, campaign: Campaign, buyer: int, cost: int) -> str:
        """The rule that closes this route, if one does."""
        purse = campaign.get(Purse, self.purse)
        if buyer not in purse.members:
            name, share = campaign.character(buyer).name, f"no share in {purse.name}."
            return Rule(f"{name} has {share}", "Pay from another purse.", name, f"have {share}")
        if self.way == "reserves":
            if not unspent_reserves(campaign, buyer):
                back = campaign.label(campaign.calendar.next_month(campaign.today))
                return f"Financial Reserves work once a month: there is no use left until {back}."
            return "Financial Reserves reach only one level higher." if cost > purse.level + 1 else ""
        verdict = Verdict.of(campaign, purse, cost)
        if verdict is Verdict.advantage and self.way == "loan":
            return ""
        if verdict is Verdict.advantage and self.permit:
            aspect = campaign.table(Aspect).get(self.permit.aspect or 0)
            return "" if aspect and aspect.permits else "That aspect is not marked as permitting a purchase."
        if verdict in (Verdict.free, Verdict.roll):
            return ""
        why = explain(campaign, purse, cost)
        if verdict is Verdict.restricted and purse.kind == "personal":
            name = campaign.character(buyer).name
            return Rule(why, _ADVICE[verdict], name, "are restricted to purchases below their levels.")
        return Rule(why, _ADVICE[verdict])

    def describe(self, campaign: Campaign, cost: int) -> tuple[str, str]:
        """Its name, and what it takes."""
        purse, roll = campaign.get(Purse, self.purse), "roll" if self.rolls(campaign, cost) else "no roll"
        if self.way == "loan":
            return "A new loan", f"its invoke, then a roll on {purse.name}"
        if self.permit is None:
            return "Financial Reserves" if self.way == "reserves" else purse.name, roll
        price = "a fate point" if self.permit.paid else "a free invoke"
        return campaign.get(Aspect, self.permit.aspect or 0).name, f"{price}, then a roll on {purse.name}"

    def uses_up(self, campaign: Campaign) -> str:
        """What is spent however the dice fall, and even if the buyer walks away."""
        if self.permit is None:
            return "this month’s Financial Reserves" * (self.way == "reserves")
        aspect = campaign.get(Aspect, self.permit.aspect or 0).name
        return f"a fate point on {aspect}" if self.permit.paid else f"a free invoke of {aspect}"


def explain(campaign: Campaign, purse: Purse, cost: int) -> str:
    level = effective_level(campaign, purse)
    match Verdict.of(campaign, purse, cost):
        case Verdict.free:
            return f"Below level {level}, so there is no roll."
        case Verdict.roll:
            return f"Equal to level {level}, so it takes a spending roll."
        case Verdict.advantage:
            return f"One above the purse’s level of {level}, so it needs an advantage such as a loan."
        case Verdict.out_of_reach:
            return f"Two or more above the purse’s level of {level}, so it is out of reach."
        case Verdict.restricted:
            until = campaign.label(restricted_until(campaign, purse) or 0)
            return f"{purse.name} is restricted to purchases below level {level} until {until}."
        case Verdict.used_up:
            return f"{purse.name} is used up, and buys nothing until the GM raises it."


def open_routes(campaign: Campaign, buyer: int, cost: int, held: Collection[int] = ()) -> list[Route]:
    """Every route that the rules leave open, but for the purses that are `held` up, and the best first.

    What uses nothing up beats what does, and then no roll beats a roll. Every roll has the same odds.
    """
    purses = campaign.purses_of(buyer)
    verdicts = {purse.id: Verdict.of(campaign, purse, cost) for purse in purses}
    routes = [Route(purse.id) for purse in purses]
    if verdicts[purses[0].id] is not Verdict.free:
        routes.append(Route(purses[0].id, "reserves"))
    permits = []
    for aspect in campaign.owned(Aspect, buyer):
        if aspect.permits and aspect.invokes:
            permits.append(Invoke(aspect.id))
        if aspect.permits and not aspect.boost and campaign.character(buyer).fate_points:
            permits.append(Invoke(aspect.id, paid=True))
    for purse in purses:
        if verdicts[purse.id] is Verdict.advantage:
            routes += [Route(purse.id, "advantage", permit) for permit in permits]

    def rank(route: Route) -> tuple[bool, bool, bool, bool, bool, int]:
        purse = campaign.get(Purse, route.purse)
        return (
            route.way != "purse",
            route.rolls(campaign, cost),
            route.way == "advantage",
            bool(route.permit and route.permit.paid),
            purse.secret,
            _FIRST_TO_PAY.index(purse.kind),
        )

    unheld = (route for route in routes if route.purse not in held)
    return sorted((route for route in unheld if not route.obstacle(campaign, buyer, cost)), key=rank)


def loan_routes(campaign: Campaign, buyer: int, cost: int, held: Collection[int] = ()) -> list[Route]:
    """The purses that a new loan would stretch to it."""
    purses = sorted(campaign.purses_of(buyer), key=lambda purse: _FIRST_TO_PAY.index(purse.kind))
    stretching = (purse for purse in purses if Verdict.of(campaign, purse, cost) is Verdict.advantage)
    return [Route(purse.id, "loan") for purse in stretching if purse.id not in held]


def who_could(
    campaign: Campaign, buyer: int, cost: int, held: Collection[int] = ()
) -> list[tuple[Character, Route]]:
    """The others at the table who have a route, each with their best, and the surest first."""
    others = (each for each in campaign.present if each.id != buyer)
    able = [(each, routes[0]) for each in others if (routes := open_routes(campaign, each.id, cost, held))]
    return sorted(able, key=lambda pair: (pair[1].way != "purse", pair[1].rolls(campaign, cost)))
