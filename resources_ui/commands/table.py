"""The one list of the command modules, and the questions that menus and tabs put to it."""

from collections.abc import Iterable
from functools import partial

from gm_tool.model.records import Character, System
from gm_tool.stats import SectionKey
from resources_ui.commands import (
    belongings,
    chart,
    fate,
    ledger,
    party,
    players,
    points,
    reservoirs,
    time_and_place,
    wealth,
)
from resources_ui.commands.declaring import CommandSet, Toolbar, WindowCommand
from resources_ui.session import Session
from resources_ui.widgets.text import Offers

_SETS = [
    module.COMMANDS
    for module in (
        party,
        players,
        time_and_place,
        belongings,
        fate,
        wealth,
        chart,
        reservoirs,
        points,
        ledger,
    )
] + [players.MARKET_COMMANDS]
WINDOW_COMMANDS = [command for each in _SETS for command in each.general]


def on_toolbar(toolbar: Toolbar) -> list[WindowCommand]:
    """The primary one first, then those of the rule systems."""
    placed = {each: each.button for each in WINDOW_COMMANDS if each.button and each.button.toolbar == toolbar}
    return sorted(placed, key=lambda each: (placed[each].role != "primary", each.system is None))


def offers_for(
    session: Session, subject: object, line_of: System | None = None, *, first: System | None = None
) -> Offers:
    """A character has a line in each rule system, which offers only that system's commands."""
    sets = [each for each in _in_use(session) if each.system == line_of or not isinstance(subject, Character)]
    if first:
        sets.sort(key=lambda each: each.system != first)
    fitting = (each for one in sets for each in one.for_records if isinstance(subject, each.kind))
    return _attempted(session, (each.offers(session, subject) for each in fitting))


def additions(session: Session, character: Character, section: SectionKey) -> Offers:
    fitting = (each for one in _in_use(session) for each in one.for_sections.get(section, ()))
    return _attempted(session, (each.offers(session, character) for each in fitting))


def _in_use(session: Session) -> list[CommandSet]:
    return [each for each in _SETS if session.opened and session.campaign.uses(each.system)]


def _attempted(session: Session, lists: Iterable[Offers]) -> Offers:
    return [(text, partial(session.attempt, run)) for offers in lists for text, run in offers]
