"""What must hold between records, after every action and in every file."""

from collections.abc import Iterator

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    LINKED_KINDS,
    LINKS,
    Aspect,
    Attached,
    Belonging,
    Character,
    Feature,
    Scene,
    Settings,
    links,
)
from gm_tool.model.system import Problem


def problems(campaign: Campaign) -> Iterator[Problem]:
    """Every problem at once, each with the record that has it."""
    for single in (Settings, Scene):
        if len(campaign.table(single)) != 1:
            yield None, f"there must be exactly one {single.__name__.lower()} record"

    for kind in LINKED_KINDS:
        for record in campaign.all(kind):
            for field, target in links(record):
                if target not in campaign.tables[LINKS[field]]:
                    yield (
                        record,
                        f"“{field}” names {LINKS[field].__name__.lower()} {target}, which does not exist",
                    )

    attached: list[Attached] = [*campaign.all(Aspect), *campaign.all(Feature)]
    for each in attached:
        if (item := campaign.table(Belonging).get(each.item or 0)) and item.owner != each.owner:
            yield each, f"{each.name} comes with {item.name}, and the two must have one owner"
    for character in campaign.all(Character):
        if character.dead and not character.retired:
            yield character, f"{character.name} is dead, and so cannot be in play"
        if character.enemy and not character.gms_own:
            yield character, f"{character.name} is an enemy, and so must be the GM's own"
    for system in campaign.all_systems:
        yield from system.problems(campaign)
