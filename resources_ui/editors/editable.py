from gm_tool.views.facts import Fact
from resources_ui.session import Session
from resources_ui.widgets.row_view import Act, Row
from resources_ui.widgets.text import Commands


def editable(session: Session, fact: Fact, *acts: Act) -> Row:
    """A row that offers what can be done with its record."""

    def commands(record: int) -> Commands:
        # Imported on use: it brings in every editor, which start-up can do without.
        from resources_ui.editors.commands import commands_for

        return commands_for(session, record)

    return Row(fact, acts, commands=commands)
