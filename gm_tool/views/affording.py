"""What a character can afford, in a few lines."""

from collections.abc import Iterable
from heapq import nsmallest
from itertools import groupby

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import HIGHEST_LEVEL, Cost, Purse
from gm_tool.stats import Stat
from gm_tool.wealth.chart import lasts_of
from gm_tool.wealth.routes import open_routes

_EXAMPLES, _USUAL_DIFFICULTY, _SHORT_NAME = 2, 2, 16


def examples_of(on_sale: Iterable[Cost]) -> dict[int, str]:
    """For each level, some goods that are kept, ordinary and short of name."""
    by_level: dict[int, list[Cost]] = {}
    for cost in on_sale:
        by_level.setdefault(cost.level, []).append(cost)

    def oddness(cost: Cost) -> tuple[bool, bool, bool, int]:
        return (
            len(cost.name) > _SHORT_NAME,
            lasts_of(cost) != "kept",
            cost.difficulty != _USUAL_DIFFICULTY,
            len(cost.name),
        )

    return {
        level: ", ".join(cost.name for cost in nsmallest(_EXAMPLES, costs, key=oddness))
        for level, costs in by_level.items()
    }


def affordable(campaign: Campaign, buyer: int, examples: dict[int, str]) -> list[Stat]:
    """The best way to each level, cheapest first."""
    if not campaign.purses_of(buyer):
        return []
    stats = []
    for way, alike in groupby(range(HIGHEST_LEVEL + 2), key=lambda level: _way(campaign, buyer, level)):
        levels = list(alike)
        if way:
            reach = f"{'up to' if len(levels) > 1 else 'at'} level {levels[-1]}"
            stats.append(Stat(way[0], detail=reach + way[1], strong=True, aside=examples.get(levels[-1], "")))
    return stats


def _way(campaign: Campaign, buyer: int, level: int) -> tuple[str, str] | None:
    for route in open_routes(campaign, buyer, level):
        purse = campaign.get(Purse, route.purse)
        shared = f", from {purse.name}" * (purse.kind != "personal")
        rolls = route.rolls(campaign, level)
        if route.way == "purse":
            return "A roll" if rolls else "No roll", shared
        # The players' copy lacks a personal purse that is secret, and Reserves go by no other.
        if route.way != "reserves" or not shared:
            return f"With {route.describe(campaign, level)[0]}", shared + ", no roll" * (not rolls)
    return None
