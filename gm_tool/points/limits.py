from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Amounts, Character, Feature


def limits_of(campaign: Campaign, character: Character) -> Amounts:
    features = campaign.owned(Feature, character.id)
    return Amounts.sum([character.limits, *(feature.raises for feature in features)])
