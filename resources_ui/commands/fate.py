"""The Fate table away from the market: plain rolls and compels."""

from gm_tool.model.records import Aspect, Character
from gm_tool.wealth import fate
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet("wealth")
_COMPEL, _REFUSE = "Compel: gain a fate point", "Refuse a compel: spend a fate point"


def _roll(session: Session, character: int | None) -> None:
    dialogs.fate_roll.roll_fate(session, fate.plain_challenge(character))


COMMANDS.add(
    "Roll the Fate dice…", lambda s: _roll(s, s.selected), Menu.RULES, "Ctrl+R", button=Spot("party", "Roll…")
)

COMMANDS.on(Character, _COMPEL, lambda s, who: s.act(fate.compel, who))
COMMANDS.on(
    Character,
    _REFUSE,
    lambda s, who: s.act(fate.compel, who, refused=True),
    when=lambda _, who: who.fate_points,
)
COMMANDS.on(
    Character, "Roll the Fate dice…", lambda s, who: _roll(s, who.id), when=lambda _, who: not who.retired
)
COMMANDS.on(Aspect, _COMPEL, lambda s, aspect: s.act(fate.compel, s.campaign.owner_of(aspect), aspect))
COMMANDS.on(
    Aspect, _REFUSE, lambda s, aspect: s.act(fate.compel, s.campaign.owner_of(aspect), aspect, refused=True)
)
