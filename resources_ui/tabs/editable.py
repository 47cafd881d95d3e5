from gm_tool.stats import Stat
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, CardRow
from resources_ui.widgets.text import Offers


def editable(session: Session, stat: Stat, *acts: Act) -> CardRow:
    """A row that offers what can be done with its record."""

    def commands(record: int) -> Offers:
        # Imported on use: it brings in every editor, which start-up can do without.
        from resources_ui.dialogs.record_menus import commands_for

        return commands_for(session, record)

    return CardRow(stat, acts, commands=commands)
