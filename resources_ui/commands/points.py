from typing import NamedTuple

from gm_tool.model.records import Belonging, Character, Feature, Resource, Scene
from gm_tool.points.paying import flexible_name, use_feature
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session
from resources_ui.widgets.text import Offers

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


def _clear(session: Session, some: list[Character] | None = None) -> None:
    from gm_tool.points import enemies

    session.act(enemies.clear, some)


def _uses_of_a_potion(session: Session, pile: Belonging) -> Offers:
    from gm_tool.points import fight, library, potions

    if pile.owner is None or not library.potion_called(session.campaign, pile.name):
        return []
    others = fight.allies(session.campaign, session.campaign.owner_of(pile))
    return [
        ("Drink one", session.acting(potions.drink, pile)),
        *((f"Use one on {each.name}", session.acting(potions.drink, pile, each)) for each in others),
    ]


def _uses_on_others(session: Session, feature: Feature) -> Offers:
    from gm_tool.points import fight

    if feature.owner is None or not feature.restores.items():
        return []
    others = fight.allies(session.campaign, session.campaign.owner_of(feature))
    return [(f"Use on {each.name}", session.acting(use_feature, feature, on=each)) for each in others]


COMMANDS.add("Short rest…", lambda s: dialogs.points.rest(s, "short"), Menu.RULES, button=_BUTTON)
COMMANDS.add("Long rest…", lambda s: dialogs.points.rest(s, "long"), Menu.RULES, button=_BUTTON)
COMMANDS.add("New story…", lambda s: dialogs.points.new_story(s), Menu.RULES, button=_BUTTON)
COMMANDS.add(
    "Add enemies…", lambda s: dialogs.enemies.add_enemies(s), Menu.RULES, "Ctrl+Shift+E", button=_BUTTON
)
COMMANDS.add("Clear the enemies", _clear, Menu.RULES, button=_BUTTON, when=lambda s: s.campaign.enemies)
COMMANDS.add(
    "Feature library…", lambda s: dialogs.library.browse(s), Menu.RULES, "Ctrl+Shift+F", button=_BUTTON
)

COMMANDS.on(Character, "Give features from the library…", lambda s, who: dialogs.library.browse(s, who))
COMMANDS.on(Character, "Set points and limits…", lambda s, who: dialogs.features.edit_points(s, who))
COMMANDS.on(Scene, "Set Tension…", lambda s, _: dialogs.features.edit_tension(s))
COMMANDS.on(Character, "Clear from the fight", lambda s, who: _clear(s, [who]), when=lambda _, who: who.enemy)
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
COMMANDS.several_on(Belonging, _uses_of_a_potion)
COMMANDS.several_on(Feature, _uses_on_others)
COMMANDS.on(Feature, "Edit for every holder…", lambda s, feature: dialogs.library.edit_terms(s, feature))
COMMANDS.on(Feature, "Edit this one alone…", lambda s, feature: dialogs.features.edit_feature(s, feature))
COMMANDS.on(
    Feature,
    lambda s, feature: f"Use, paying with {flexible_name(s.campaign.owner_of(feature))} first…",
    lambda s, feature: dialogs.points.use_with_momentum(s, feature),
    when=lambda _, feature: feature.cost.items(),
)
