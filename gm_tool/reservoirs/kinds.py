"""Which reservoirs a payment can go between."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Reservoir


def in_play(campaign: Campaign) -> list[Reservoir]:
    """Those of the party and of everyone not retired, General Resource first."""
    owners = [*(each.id for each in campaign.active), None]
    held = (each for owner in owners for each in campaign.owned(Reservoir, owner))
    return sorted(held, key=lambda each: not each.general)


def payees(campaign: Campaign, source: Reservoir | None, *, converting: bool = False) -> list[Reservoir]:
    """Water is paid into Water, unless the GM is `converting`. Dice from outside can be of any kind."""
    others = [each for each in in_play(campaign) if each != source]
    if source is None or converting:
        return others
    return [each for each in others if each.name.casefold() == source.name.casefold()]
