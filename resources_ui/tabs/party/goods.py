"""The Party tab's cards of the party's belongings and of prepared loot. Neither shows while it is empty."""

from gm_tool.stats import Stat
from gm_tool.views import sheet
from resources_ui.commands.belongings import ADD_TO_THE_PARTYS
from resources_ui.session import Session
from resources_ui.tabs.editable import editable, folded
from resources_ui.widgets.card_row import Act, CardRow, caption

_MOST_BELONGINGS, _MOST_LOOT = 8, 3


def belongings_rows(session: Session) -> list[CardRow]:
    add = Act("Add…", ADD_TO_THE_PARTYS.press(session), ADD_TO_THE_PARTYS.name, role="link")
    rows = _some(session, sheet.party_belongings(session.campaign), _MOST_BELONGINGS)
    return [caption(sheet.PARTYS_BELONGINGS, add), *rows] if rows else []


def loot_rows(session: Session) -> list[CardRow]:
    rows = _some(session, sheet.prepared_loot(session.campaign), _MOST_LOOT)
    return [caption("Prepared loot (secret)"), *rows] if rows else []


def _some(session: Session, stats: list[Stat], most: int) -> list[CardRow]:
    if len(stats) <= most + 1:
        return [editable(session, stat) for stat in stats]
    rest = stats[most:]
    return [
        *(editable(session, stat) for stat in stats[:most]),
        folded(session, f"{len(rest):,} more…", rest),
    ]
