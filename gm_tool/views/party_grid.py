"""Sheets side by side, so that what goes by one name lines up in one row."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.model.records import RESOURCES
from gm_tool.stats import SectionKey, Stat
from gm_tool.views.handout import Sheet

# What each rule system lists by name, under its numbers.
_LISTS: dict[SectionKey, dict[SectionKey, str]] = {
    "wealth": {"fate": "Aspects", "stunts": "Stunts"},
    "points": {"features": "Features"},
}
_ORDER = {name: at for at, name in enumerate(("resources", "fate points", *RESOURCES))}


class GridRow(NamedTuple):
    system: SectionKey
    title: str
    cells: list[list[Stat]]  # one for each character


def party_grid(characters: Sequence[Sheet], *, with_lists: bool = True) -> list[GridRow]:
    rows: list[GridRow] = []
    for place, system in enumerate(each.key for each in characters[0].at_a_glance):
        by_name: dict[str, GridRow] = {}
        for at, character in enumerate(characters):
            for title, stat in _entries(character, place, with_lists):
                row = by_name.setdefault(title.casefold(), GridRow(system, title, [[] for _ in characters]))
                row.cells[at].append(stat)
        lists = list(_LISTS.get(system, {}).values())

        def order(row: GridRow, lists: list[str] = lists) -> tuple[int, int]:
            return lists.index(row.title) if row.title in lists else -1, _ORDER.get(
                row.title.casefold(), len(_ORDER)
            )

        rows += sorted(by_name.values(), key=order) if lists else by_name.values()
    return rows


def _entries(character: Sheet, place: int, with_lists: bool) -> list[tuple[str, Stat]]:
    glance = character.at_a_glance[place]
    lists = _LISTS.get(glance.key, {})
    named = [
        (lists[section.key], stat)
        for section in character.sections
        if section.key in lists
        for stat in section.stats
        if stat.meter is None
    ]
    listed = {stat.record for _, stat in named}
    numbers = [
        ("Resources" if stat.meter and stat.meter.shape == "level" else stat.title, stat)
        for stat in glance.stats
        if stat.record and stat.record not in listed
    ]
    return numbers + named * with_lists
