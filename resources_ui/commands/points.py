from typing import NamedTuple

from gm_tool.model.records import Character, Feature, Resource, Scene
from gm_tool.points.paying import flexible_name
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet("points")
_BUTTON = Spot("points")


class Gauge(NamedTuple):
    """One resource on the Points tab. With no character, Tension."""

    character: Character | None
    resource: Resource


def _set_by_hand(session: Session, gauge: Gauge) -> None:
    if gauge.character:
        dialogs.features.edit_points(session, gauge.character)
    else:
        dialogs.features.edit_tension(session)


COMMANDS.add("Short rest…", lambda s: dialogs.points.rest(s, "short"), Menu.RULES, button=_BUTTON)
COMMANDS.add("Long rest…", lambda s: dialogs.points.rest(s, "long"), Menu.RULES, button=_BUTTON)
COMMANDS.add("New story…", lambda s: dialogs.points.new_story(s), Menu.RULES, button=_BUTTON)

COMMANDS.on(Character, "Set points and limits…", lambda s, who: dialogs.features.edit_points(s, who))
COMMANDS.on(Scene, "Set Tension…", lambda s, _: dialogs.features.edit_tension(s))
COMMANDS.on(Gauge, "Spend, with a reason…", lambda s, gauge: dialogs.points.adjust(s, *gauge, -1))
COMMANDS.on(Gauge, "Gain, with a reason…", lambda s, gauge: dialogs.points.adjust(s, *gauge, 1))
COMMANDS.on(
    Gauge, lambda _, gauge: "Set points and limits…" if gauge.character else "Set Tension…", _set_by_hand
)

COMMANDS.adds_to(
    "features",
    lambda _, who: f"Add a feature for {who.name}",
    lambda s, who: dialogs.features.edit_feature(s, Feature(name="", owner=who.id)),
)
COMMANDS.on(Feature, "Edit…", lambda s, feature: dialogs.features.edit_feature(s, feature))
COMMANDS.on(
    Feature,
    lambda s, feature: f"Use, paying with {flexible_name(s.campaign.owner_of(feature))} first…",
    lambda s, feature: dialogs.points.use_with_momentum(s, feature),
    when=lambda _, feature: feature.cost.items(),
)
