"""Rows of cards that offer the commands declared for what they show."""

from gm_tool.model.records import Character, System
from gm_tool.stats import SectionKey, Stat
from resources_ui.commands.table import additions, offers_for
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, CardRow, caption
from resources_ui.widgets.text import Offers


def editable(session: Session, stat: Stat, *acts: Act, line_of: System | None = None) -> CardRow:
    def offers(record: int) -> Offers:
        return offers_for(session, session.campaign.find(record), line_of)

    return CardRow(stat, acts, offers=offers)


def adding(session: Session, character: Character, section: SectionKey, title: str) -> CardRow:
    """A section's caption, with the button that adds to it."""
    return caption(
        title, *(Act("Add…", add, name, role="link") for name, add in additions(session, character, section))
    )
