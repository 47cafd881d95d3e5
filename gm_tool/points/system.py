import dataclasses
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Set
from gm_tool.model.event import Event, Ref
from gm_tool.model.records import (
    RESOURCES,
    Belonging,
    Character,
    EnemyTemplate,
    Feature,
    LibraryFeature,
    Record,
    Scene,
    Settings,
)
from gm_tool.model.system import Counts, RuleSystem
from gm_tool.points.events import Learned
from gm_tool.points.limits import limits_of
from gm_tool.points.rests import at_the_opening
from gm_tool.points.sheet import feature_stat, point_stats, potion_effect
from gm_tool.stats import Meter, Section, Stat
from gm_tool.words import counted

if TYPE_CHECKING:
    from gm_tool.model.typed_sheet import Box

_LIMITS = {resource: f"{resource}_limit" for resource in RESOURCES}


@cache
def _commands() -> list[Command]:
    from gm_tool.points import commands, fight_commands, table_commands

    return [
        dataclasses.replace(each, with_enemies=True)
        for each in commands.COMMANDS + table_commands.COMMANDS + fight_commands.COMMANDS
    ]


def _limits_touched(draft: Draft) -> list[int]:
    """The characters whose limits the draft may have lowered."""
    touched = set()
    for change in draft.changes:
        if not isinstance(change, Set):
            touched.add(change.record.owner if isinstance(change.record, Feature) else None)
        elif change.field == "limits":
            touched.add(change.id)
        elif change.field in ("raises", "owner") and (feature := draft.base.table(Feature).get(change.id)):
            touched.add(feature.owner)
    return sorted(filter(None, touched))


class Points(RuleSystem):
    key = "points"
    title = "Points"
    blurb = "Stamina, Mana, Drive and Favor"
    terms = "stamina mana drive favor favour momentum tension rest rests"
    kinds = (Feature, LibraryFeature, EnemyTemplate)
    fields = (*RESOURCES, "limits", "rested", "tension")
    counted = (*RESOURCES, *_LIMITS.values(), "uses_left", "tension")

    def counts(self, campaign: Campaign, record: Record) -> Counts:
        match record:
            case Character():
                held, limits = record.held, limits_of(campaign, record)
                counts: Counts = {each: (each.title(), held[each]) for each in RESOURCES}
                return counts | {_LIMITS[each]: (f"{each.title()} limit", limits[each]) for each in RESOURCES}
            case Feature():
                return {"uses_left": (f"{record.name} uses", record.uses_left)}
            case Scene():
                return {"tension": ("Tension", record.tension)}
        return {}

    def keep_limits(self, draft: Draft) -> None:
        """Lowering a limit cuts the points above it, whatever lowered it."""
        base, campaign = draft.base, draft.campaign
        for id in _limits_touched(draft):
            if (was := base.table(Character).get(id)) and (now := campaign.table(Character).get(id)):
                before, after, held = limits_of(base, was), limits_of(campaign, now), now.held
                for resource in RESOURCES:
                    if after[resource] < min(before[resource], held[resource]):
                        held = held.but(resource, after[resource])
                if held != now.held:
                    draft.put(now.holding(held))

    def caps_passed(self, campaign: Campaign, record: Record, old: Record | None) -> Iterator[str]:
        if isinstance(record, Character) and isinstance(old, Character):
            limits, held = limits_of(campaign, record), record.held
            for resource in RESOURCES:
                if held[resource] > max(limits[resource], old.held[resource]):
                    yield f"{record.name}’s {resource.title()} goes up to {limits[resource]}."
        if (
            isinstance(record, Feature)
            and isinstance(old, Feature)
            and record.uses_left > max(record.uses, old.uses_left)
        ):
            yield f"{record.name} has {counted(record.uses, 'use')} at most."

    def arrival(self, campaign: Campaign, record: Record) -> Event | None:
        if isinstance(record, Feature):
            return Learned(Ref.to(campaign.owner_of(record)), Ref.to(record))
        return None

    def welcome(self, draft: Draft, character: Character, purse_name: str) -> None:
        draft.put(at_the_opening(draft.campaign, draft.now(character)))
        draft.pass_over()

    def boxes(self) -> "list[Box]":
        from gm_tool.points.boxes import BOXES

        return BOXES

    def adopt(self, draft: Draft, source: Campaign, record: Record) -> Record:
        from gm_tool.points.adopting import adopt

        return adopt(draft, source, record)

    def effects(self, campaign: Campaign, items: list[Belonging]) -> dict[int, str]:
        if not items or not campaign.table(LibraryFeature):
            return {}
        from gm_tool.points.library import potion_finder

        find = potion_finder(campaign)
        return {item.id: potion_effect(potion) for item in items if (potion := find(item.name))}

    def commands(self) -> list[Command]:
        return _commands()

    def sections(self, campaign: Campaign, character: Character) -> list[Section]:
        features = [feature_stat(character, each) for each in campaign.owned(Feature, character.id)]
        return [
            Section("points", "Points", self.at_a_glance(campaign, character)),
            Section("features", "Features", features),
        ]

    def at_a_glance(self, campaign: Campaign, character: Character) -> list[Stat]:
        return [stat for stat in point_stats(campaign, character).values() if stat.meter]

    def shared(self, campaign: Campaign) -> list[Stat]:
        return [Stat("Tension", campaign.scene.id, meter=Meter(campaign.scene.tension, counts="tension"))]

    def amount(self, field: str, name: str, count: int) -> str:
        # The four come back with every rest.
        return f"{count:,} {name}" * (field == "momentum")

    def reminder(self, settings: Settings) -> Sequence[tuple[str, str]]:
        return (
            ("A cost", "is paid in full or not at all. Gains beyond a limit are lost."),
            ("Momentum", "pays for Stamina, Mana, Drive or Favor, one for one."),
            ("A rest", "fills those four. After a short rest, the next must be a long one."),
        )

    def in_brief(self, campaign: Campaign, character: Character) -> str:
        return "Pays with Tension" if character.gms_own else f"Momentum {character.momentum}"
