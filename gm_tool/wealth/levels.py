"""How a purse stands today, which follows from its penalties and is never stored."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    Penalty,
    Purse,
)


def penalties(campaign: Campaign, purse: Purse) -> list[Penalty]:
    """Those in force, the soonest to end first."""
    today = campaign.today
    in_force = (each for each in campaign.all(Penalty) if each.purse == purse.id and each.until > today)
    return sorted(in_force, key=lambda penalty: penalty.until)


def effective_level(campaign: Campaign, purse: Purse) -> int:
    return max(0, purse.level - sum(penalty.kind == "drop" for penalty in penalties(campaign, purse)))


def restricted_until(campaign: Campaign, purse: Purse) -> int | None:
    return max(
        (each.until for each in penalties(campaign, purse) if each.kind == "restriction"), default=None
    )
