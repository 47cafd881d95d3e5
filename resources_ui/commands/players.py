"""What the players see."""

from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet()
MARKET_COMMANDS = CommandSet("wealth")


def _blank(session: Session) -> None:
    session.blanked = not session.blanked
    session.said.emit(f"The player window is {'blank' if session.blanked else 'back'}", "")
    session.changed.emit()


def _market(session: Session) -> None:
    session.market_shown = not session.market_shown
    session.said.emit(f"The player window shows the {'market' if session.market_shown else 'party'}", "")
    session.changed.emit()
    if session.market_shown:
        session.show_market.emit()


COMMANDS.add(
    "Player window", lambda s: s.show_players.emit(), Menu.WINDOWS, "Ctrl+Shift+P", button=Spot("party")
)
SECRET_ROLL = COMMANDS.add(
    "Make the next roll secret",
    lambda s: s.roll_in_secret(not s.secret_roll),
    Menu.WINDOWS,
    "F7",
    label=lambda s: f"Make the next roll {'public' if s.secret_roll else 'secret'}",
)
MARKET = MARKET_COMMANDS.add(
    "Show the players the market",
    _market,
    Menu.WINDOWS,
    "F8",
    label=lambda s: f"Show the players the {'party' if s.market_shown else 'market'}",
)
BLANK = COMMANDS.add(
    "Blank the player window",
    _blank,
    Menu.WINDOWS,
    "F9",
    needs_campaign=False,
    label=lambda s: f"{'Bring back' if s.blanked else 'Blank'} the player window",
)
