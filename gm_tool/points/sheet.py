"""Points and features as a sheet shows them."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    RESOURCES,
    THE_FOUR,
    Character,
    Feature,
    LibraryFeature,
    Resource,
)
from gm_tool.points.limits import limits_of
from gm_tool.points.paying import describe, in_words
from gm_tool.stats import Meter, Stat, secret_tag, tags
from gm_tool.words import counted


def point_stats(campaign: Campaign, character: Character) -> dict[Resource, Stat]:
    """A resource that the character does not have has no meter."""
    limits = limits_of(campaign, character)
    stats = {}
    for resource in THE_FOUR if character.gms_own else RESOURCES:
        meter = Meter(character.held[resource], limits[resource], counts=resource)
        has = meter.count or meter.limit
        stats[resource] = Stat(
            resource.title(), character.id, meter=meter if has else None, strong=resource == "momentum"
        )
    return stats


def feature_stat(character: Character, feature: Feature) -> Stat:
    cost, restores, raises = (
        describe(each, character) for each in (feature.cost, feature.restores, feature.raises)
    )
    refill = "" if feature.refill == "never" else f" until a {'long ' * (feature.refill == 'long')}rest"
    parts = [
        cost,
        restores and f"restores {restores}",
        raises and f"limit up by {raises}",
        f"{feature.uses_left} of {counted(feature.uses, 'use')} left{refill}" if feature.uses else "",
        feature.description,
    ]
    detail = " · ".join(filter(None, parts))
    return Stat(
        feature.name,
        feature.id,
        detail,
        tags(secret_tag(feature.secret)),
        boxes=feature.uses_left,
        aside=cost,
    )


def potion_effect(potion: LibraryFeature) -> str:
    restores = in_words(potion.restores)
    return " · ".join(filter(None, [restores and f"restores {restores}", potion.description]))
