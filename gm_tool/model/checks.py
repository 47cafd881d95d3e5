"""What must hold between records, after every action and in every file."""

from collections import Counter
from collections.abc import Iterator

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import (
    LINKED_KINDS,
    LINKS,
    Aspect,
    Belonging,
    Character,
    Feature,
    Purse,
    Record,
    Reservoir,
    Scene,
    Settings,
    links,
)


def problems(campaign: Campaign) -> Iterator[tuple[Record | None, str]]:
    """Every problem at once, each with the record that has it."""
    for single in (Settings, Scene):
        if len(campaign.table(single)) != 1:
            yield None, f"there must be exactly one {single.__name__.lower()} record"
    for settings in campaign.all(Settings):
        if settings.success_on > settings.die_sides:
            yield settings, f"a d{settings.die_sides} never shows {settings.success_on}"

    for kind in LINKED_KINDS:
        for record in campaign.all(kind):
            for field, target in links(record):
                if target not in campaign.tables[LINKS[field]]:
                    yield (
                        record,
                        f"“{field}” names {LINKS[field].__name__.lower()} {target}, which does not exist",
                    )

    attached: list[Aspect | Feature] = [*campaign.all(Aspect), *campaign.all(Feature)]
    for each in attached:
        if (item := campaign.table(Belonging).get(each.item or 0)) and item.owner != each.owner:
            yield each, f"{each.name} comes with {item.name}, and the two must have one owner"
    names = set()
    for reservoir in campaign.all(Reservoir):
        if (name := (reservoir.owner, reservoir.name.casefold())) in names:
            yield reservoir, f"one owner cannot have two reservoirs called {reservoir.name}"
        names.add(name)

    personal: Counter[int] = Counter()
    for purse in campaign.all(Purse):
        if len(set(purse.members)) != len(purse.members):
            yield purse, "a member is listed twice"
        if purse.kind == "personal":
            personal.update(purse.members)
            if len(purse.members) != 1:
                yield purse, "a personal purse has exactly one member"
    general = Counter(reservoir.owner for reservoir in campaign.all(Reservoir) if reservoir.general)
    for character in campaign.all(Character):
        if personal[character.id] != 1:
            yield character, "a character has exactly one personal purse"
        if general[character.id] != 1:
            yield character, "a character has exactly one General Resource"
