from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Amounts, Character, Feature

_NOTHING = Amounts()


def limits_of(campaign: Campaign, character: Character) -> Amounts:
    raises = [each.raises for each in campaign.owned(Feature, character.id) if each.raises != _NOTHING]
    return Amounts.sum([character.limits, *raises]) if raises else character.limits
