"""What a typed purchase or price leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from gm_tool.errors import said_once
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Step
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost
from gm_tool.wealth.basket import Basket, Pick
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.dice import success_in
from gm_tool.wealth.routes import Route
from gm_tool.words import a_few, percent


class _Shopping(Step):
    terms: str
    outright: Draft | None  # where it takes no roll, breaks no rule and uses nothing up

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

    def alongside(self, campaign: Campaign, steps: Sequence[Step]) -> Step | None:
        """Several purchases on one line make one basket."""
        picks = []
        for step in steps:
            if isinstance(step, ShopTogether):
                picks += step.picks
            elif isinstance(step, Shop) and step.purchase:
                picks.append(Pick.of(step.purchase, step.route is not None))
            else:
                return None
        return ShopTogether.of(campaign, picks)


@dataclass(frozen=True)
class Shop(_Shopping):
    """A purchase, which may wait for a roll, a route or, if its cost has no id, a price."""

    cost: Cost
    buyer: int | None = None  # None only to look it up
    quantity: int = 1
    terms: str = ""
    outright: Draft | None = None
    route: Route | None = None  # if one was named
    purchase: Purchase | None = None  # where it has a buyer and a price


@dataclass(frozen=True)
class Quote(Answer):
    shop: Shop


@dataclass(frozen=True)
class ShopTogether(_Shopping):
    """Several purchases, which wait at one table unless there is nothing to roll or to choose."""

    picks: list[Pick]
    terms: str
    outright: Draft | None
    note: str = ""

    @classmethod
    def of(cls, campaign: Campaign, picks: list[Pick]) -> "ShopTogether":
        basket = Basket(campaign, map(replace, picks))
        return cls(picks, _summary(basket), basket.draft() if basket.is_plain else None)

    def noted(self, note: str) -> Step:
        super().noted(note)
        return replace(self, note=note)


def _summary(basket: Basket) -> str:
    """Each thing, and who comes by it in which way."""
    things: dict[str, dict[str, list[str]]] = {}
    for pick in basket.picks:
        purchase, how = pick.purchase, "left out" if pick.stage == "left out" else "after a roll"
        if pick.stage == "ready":
            how = "no roll"
        elif pick.stage == "to roll":
            how = f"roll, {percent(success_in(purchase.spending_roll.odds))} success"
        how += f" with {pick.paid_with}" * bool(pick.paid_with and pick.stage != "left out")
        buyer = basket.campaign.character(purchase.buyer).name
        things.setdefault(purchase.name, {}).setdefault(how, []).append(buyer)
    summary = " ".join(
        f"{thing}: {'; '.join(f'{a_few(names, 5)}, {how}' for how, names in ways.items())}."
        for thing, ways in things.items()
    )
    if len(basket.at("left out")) < len(basket.picks):
        return summary
    return f"{summary} {said_once(pick.words for pick in basket.picks if pick.words)}".strip()
