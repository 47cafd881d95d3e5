"""What prepared loot holds under the rule systems in use."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Loot
from gm_tool.words import counted, several


def has_purse(campaign: Campaign, loot: Loot) -> bool:
    return bool(loot.hoard) and campaign.uses("wealth")


def has_chest(campaign: Campaign, loot: Loot) -> bool:
    return bool(loot.dice) and campaign.uses("reservoirs")


def contents(campaign: Campaign, loot: Loot) -> list[str]:
    """The chest comes last."""
    return [
        *(several(each.name, each.quantity) for each in loot.items),
        *[f"{loot.hoard} (level {loot.level})"] * has_purse(campaign, loot),
        *[counted(loot.dice, "chest die", "chest dice")] * has_chest(campaign, loot),
    ]
