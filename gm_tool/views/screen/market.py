"""What is on sale where the party is."""

from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.wealth.places import Market


class Ware(NamedTuple):
    name: str
    level: int
    difficulty: int
    local: bool  # sold only here, or at a price of its own


def wares(campaign: Campaign) -> list[Ware]:
    """Cheapest first, without the hidden lines."""
    if not campaign.uses("wealth"):
        return []
    market = Market.here(campaign)
    found = (
        Ware(cost.name, cost.level, cost.difficulty, cost.market is not None or cost.id in market.prices)
        for cost in market.on_sale()
    )
    return sorted(found, key=lambda ware: ware.level)
