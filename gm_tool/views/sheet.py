"""How a character stands, with every number explaining itself."""

from gm_tool.model.campaign import Campaign
from gm_tool.model.levels import effective_level, limits_of, penalties, restricted_until
from gm_tool.model.records import (
    RESOURCES,
    THE_FOUR,
    Aspect,
    Belonging,
    Character,
    Feature,
    Penalty,
    Purse,
    Reservoir,
    Resource,
    Stunt,
    System,
)
from gm_tool.points.paying import describe
from gm_tool.stats import Meter, Section, Stat, Tag, Tone, tags
from gm_tool.wealth.stunts import BARGAIN_BONUS, unspent_reserves
from gm_tool.wealth.upkeep import upkeep_due
from gm_tool.words import counted, dice, listed


def sections(campaign: Campaign, character: Character) -> list[Section]:
    """The whole sheet, for the systems in use."""
    id = character.id
    found = []
    if campaign.uses("wealth"):
        found += [
            Section("Purses", [purse_stat(campaign, purse) for purse in campaign.purses_of(id)]),
            Section("Fate", [fate_points(character), *map(aspect_stat, campaign.owned(Aspect, id))]),
            Section("Stunts", [stunt_stat(campaign, stunt) for stunt in campaign.owned(Stunt, id)]),
        ]
    if campaign.uses("reservoirs"):
        shared = [] if character.gms_own else campaign.owned(Reservoir, None)
        found.append(Section("Reservoirs", list(map(reservoir_stat, campaign.owned(Reservoir, id) + shared))))
    if campaign.uses("points"):
        found += [
            Section("Points", list(point_stats(campaign, character).values())),
            Section("Features", [feature_stat(character, each) for each in campaign.owned(Feature, id)]),
        ]
    return [*found, Section("Belongings", list(map(belonging_stat, campaign.owned(Belonging, id))))]


def at_a_glance(campaign: Campaign, character: Character) -> dict[System, list[Stat]]:
    """What is the character's own and runs out, for the party overview."""
    stats: dict[System, list[Stat]] = {}
    if campaign.uses("wealth"):
        own = [purse for purse in campaign.purses_of(character.id) if purse.kind == "personal"]
        stats["wealth"] = [*(purse_stat(campaign, purse) for purse in own), fate_points(character)]
    if campaign.uses("reservoirs"):
        stats["reservoirs"] = list(map(reservoir_stat, campaign.owned(Reservoir, character.id)))
    if campaign.uses("points"):
        stats["points"] = [stat for stat in point_stats(campaign, character).values() if stat.meter]
    return stats


def shared(campaign: Campaign) -> list[Stat]:
    stats = []
    if campaign.uses("wealth"):
        stats += [purse_stat(campaign, purse) for purse in campaign.all(Purse) if purse.kind != "personal"]
    if campaign.uses("reservoirs"):
        stats += map(reservoir_stat, campaign.owned(Reservoir, None))
    if campaign.uses("points"):
        stats.append(Stat("Tension", campaign.scene.id, meter=Meter(campaign.scene.tension)))
    return stats


def coming(campaign: Campaign) -> list[Stat]:
    """Penalties ending and upkeep falling due, soonest first."""
    if not campaign.uses("wealth"):
        return []
    ahead = []
    for purse in campaign.all(Purse):
        members = [each.name for each in campaign.active if each.id in purse.members]
        name = listed(members) if purse.kind == "personal" else purse.name
        for penalty in penalties(campaign, purse) if members else []:
            ahead.append((penalty.until, f"{penalty.kind.title()} ends: {name}", penalty.id))
    month_start = campaign.calendar.next_month(campaign.today)
    for id in dict.fromkeys(upkeep.purse for upkeep in upkeep_due(campaign)):
        ahead.append((month_start, f"Upkeep: {campaign.get(Purse, id).name}", id))
    return [
        Stat(title, id, f"{campaign.label(day)}, in {counted(day - campaign.today, 'day')}")
        for day, title, id in sorted(ahead)
    ]


def byline(campaign: Campaign, character: Character) -> str:
    parts = ["the GM’s own" if character.gms_own else character.player and f"played by {character.player}"]
    if campaign.uses("reservoirs"):
        attributes = {"Wisdom": character.wisdom, **character.attributes}
        parts += [f"{name} {value}" for name, value in attributes.items()]
    return " · ".join(filter(None, [*parts, "retired" * character.retired]))


def standing(campaign: Campaign, character: Character) -> str:
    """A few words for a list of characters."""
    if character.retired:
        return "Retired"
    if campaign.uses("wealth"):
        purse = campaign.personal_purse(character.id)
        restricted = restricted_until(campaign, purse) is not None
        return (
            f"Resources {Meter(effective_level(campaign, purse), purse.level, 'level')}"
            + ", restricted" * restricted
        )
    if campaign.uses("reservoirs"):
        return f"General Resource: {dice(campaign.general_resource(character.id).dice)}"
    return "Pays with Tension" if character.gms_own else f"Momentum {character.momentum}"


def purse_stat(campaign: Campaign, purse: Purse) -> Stat:
    level = effective_level(campaign, purse)
    detail = ""
    if purse.kind != "personal":
        users = [each for each in campaign.active if each.id in purse.members]
        members = (
            "the whole party"
            if len(users) > 3 and users == campaign.party
            else listed(each.name for each in users)
        )
        detail = f"{'temporary' if purse.kind == 'temporary' else 'permanent'}; {members or 'nobody'}"
    owes = any(upkeep.purse == purse.id for upkeep in upkeep_due(campaign))
    days = campaign.days_to_next_month
    marks = tuple(_penalty_tag(campaign, penalty, level) for penalty in penalties(campaign, purse)) + tags(
        (purse.used_up, "× Used up", "bad"),
        (owes, f"Upkeep in {counted(days, 'day')}", "warn"),
        _invokes(purse.invokes),
        _secret(purse.secret),
    )
    return Stat(purse.name, purse.id, detail, marks, Meter(level, purse.level, "level"), purse.invokes, True)


def _penalty_tag(campaign: Campaign, penalty: Penalty, level: int) -> Tag:
    tail = (f" for {penalty.reason}" if penalty.reason else "") + f", until {campaign.label(penalty.until)}"
    if penalty.kind == "drop":
        return Tag(f"↓ 1{tail}", "bad", penalty.id)
    return Tag(f"Only below level {level}{tail}", "warn", penalty.id)


def fate_points(character: Character) -> Stat:
    return Stat("Fate points", character.id, meter=Meter(character.fate_points, character.refresh))


def aspect_stat(aspect: Aspect) -> Stat:
    detail = ", ".join(filter(None, ["boost" * aspect.boost, "permits a purchase" * aspect.permits]))
    return Stat(
        aspect.name,
        aspect.id,
        detail,
        tags(_invokes(aspect.invokes), _secret(aspect.secret)),
        boxes=aspect.invokes,
    )


def stunt_stat(campaign: Campaign, stunt: Stunt) -> Stat:
    if stunt.kind == "bargain":
        return Stat(f"{stunt.name} (+{BARGAIN_BONUS})", stunt.id)
    if stunt.kind == "increased":
        return Stat(f"{stunt.name} ({counted(stunt.count, 'stunt')})", stunt.id)
    if stunt in unspent_reserves(campaign, stunt.owner):
        return Stat(stunt.name, stunt.id, tags=(Tag("Ready", "good"),), boxes=1)
    back = campaign.label(campaign.calendar.next_month(campaign.today))
    return Stat(stunt.name, stunt.id, tags=(Tag(f"Used; back on {back}", "warn"),))


def belonging_stat(item: Belonging) -> Stat:
    title = item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}"
    return Stat(title, item.id, item.notes, tags(_secret(item.secret)))


def reservoir_stat(reservoir: Reservoir) -> Stat:
    marks = tags((not reservoir.dice, "× Empty", "bad"), _secret(reservoir.secret))
    detail = "the party’s" if reservoir.owner is None else ""
    return Stat(reservoir.name, reservoir.id, detail, marks, Meter(reservoir.dice, shape="dice"))


def point_stats(campaign: Campaign, character: Character) -> dict[Resource, Stat]:
    """A resource that the character does not have has no meter."""
    limits = limits_of(campaign, character)
    stats = {}
    for resource in THE_FOUR if character.gms_own else RESOURCES:
        meter = Meter(character.held[resource], limits[resource])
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
    ]
    detail = " · ".join(filter(None, parts))
    return Stat(feature.name, feature.id, detail, tags(_secret(feature.secret)), boxes=feature.uses_left)


def _invokes(count: int) -> tuple[object, str, Tone]:
    return count, counted(count, "free invoke"), "special"


def _secret(secret: bool) -> tuple[object, str, Tone]:
    return secret, "Secret", "plain"
