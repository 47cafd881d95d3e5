"""Reservoirs as a sheet shows them."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import DaysWithout, Reservoir
from gm_tool.reservoirs.journey_events import describe_daily, describe_without
from gm_tool.stats import Meter, Stat, Tag, secret_tag, tags


def reservoir_stats(campaign: Campaign, owner: int | None) -> list[Stat]:
    """Their own, and then what they go without of the party's."""
    without = {
        each.reservoir: Tag(describe_without(each.days), "bad", each.id)
        for each in campaign.all(DaysWithout)
        if each.owner == owner
    }
    own = [_stat(each, without.pop(each.id, None)) for each in campaign.owned(Reservoir, owner)]
    return own + [
        Stat(campaign.get(Reservoir, id).name, tag.record, tags=(tag,)) for id, tag in without.items()
    ]


def _stat(reservoir: Reservoir, without: Tag | None) -> Stat:
    marks = tags((not reservoir.dice, "× Empty", "bad"), secret_tag(reservoir.secret))
    # On every character's card, "daily" would be a line more for each supply.
    details = ["the party’s", describe_daily(reservoir.daily)] if reservoir.owner is None else []
    detail, meter = ", ".join(filter(None, details)), Meter(reservoir.dice, shape="dice", counts="supply")
    return Stat(reservoir.name, reservoir.id, detail, (*marks, without) if without else marks, meter)
