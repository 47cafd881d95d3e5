"""The chart for the players: the usual one, or a place's. It holds words and numbers, and no record."""

from dataclasses import dataclass
from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Cost, Place
from gm_tool.wealth.chart import Grid, chart_of, lasts_of
from gm_tool.wealth.lasts import lasts_in_words
from gm_tool.wealth.places import Market
from gm_tool.words import in_place


class Local(NamedTuple):
    name: str
    level: str
    difficulty: str
    remarks: str


@dataclass(frozen=True)
class PriceSheet:
    title: str
    campaign: str
    levels: list[int]
    difficulties: list[int]
    names: dict[tuple[int, int], list[str]]  # by level and difficulty
    local: list[Local]  # the place's own goods and prices
    lacking: list[str]


def price_sheet(campaign: Campaign | None, place: Place | None = None) -> PriceSheet:
    """Without hidden lines or GM notes."""
    market = Market(campaign, place) if campaign else None
    costs = market.on_sale() if market else chart_of(None)
    grid, local, lacking = Grid(costs), [], []
    if market and place:
        local = [_local(cost, remark) for cost in costs if (remark := market.remark(cost))]
        lacking = [cost.name for cost in market.lines() if market.lacks(cost) and not cost.hidden]
    return PriceSheet(
        f"Prices {in_place(place.name)}" if place else "Cost chart",
        campaign.settings.name if campaign else "The standard chart",
        grid.levels,
        grid.difficulties,
        {
            (level, difficulty): [cost.name for cost in grid.cell(level, difficulty)]
            for level in grid.levels
            for difficulty in grid.difficulties
        },
        local,
        # Where most is lacking, what is on sale says it better.
        lacking if len(lacking) <= len(costs) else [],
    )


def _local(cost: Cost, remark: str) -> Local:
    lasts = lasts_of(cost)
    remarks = [remark, "" if lasts == "kept" else lasts_in_words(lasts), cost.notes]
    return Local(cost.name, str(cost.level), str(cost.difficulty), "; ".join(filter(None, remarks)))
