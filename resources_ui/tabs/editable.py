"""Rows of cards that offer the commands declared for what they show."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QCursor

from gm_tool.model.records import Belonging, Character, System
from gm_tool.play.belongings import hand_over, takers
from gm_tool.stats import SectionKey, Stat
from resources_ui import dialogs
from resources_ui.commands.table import additions, offers_for
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, CardRow, CardRowView, caption
from resources_ui.widgets.text import Offers, Press, pop_up


def editable(session: Session, stat: Stat, *acts: Act, line_of: System | None = None) -> CardRow:
    def offers(record: int) -> Offers:
        return offers_for(session, session.campaign.find(record), line_of)

    return CardRow(stat, acts, offers=offers, draggable=stat.record in session.campaign.table(Belonging))


def folded(session: Session, title: str, stats: Sequence[Stat]) -> CardRow:
    """One row for several, which asks which is meant and then what to do with it."""

    def open_up(record: int) -> None:
        offers = offers_for(session, session.campaign.find(record))
        row = session.window.focusWidget()
        by_keyboard = isinstance(row, CardRowView) and row.row.stat.title == title
        pop_up(
            session.window,
            offers,
            row.mapToGlobal(row.rect().bottomLeft()) if row and by_keyboard else QCursor.pos(),
        )

    def offers(_: int) -> Offers:
        return [(each.title, partial(open_up, each.record)) for each in stats]

    return CardRow(Stat(title), style="link", offers=offers)


def giving(session: Session, record: int, to: Character | None) -> Press | None:
    """What dropping a record on a taker does, if anything. Of a pile it asks how many."""
    item = session.campaign.table(Belonging).get(record)
    if item is None or to not in takers(session.campaign, item.owner):
        return None
    if item.quantity > 1:
        return partial(dialogs.belongings.give, session, item, [to])
    return session.acting(hand_over, item, to, 1)


def adding(session: Session, character: Character, section: SectionKey, title: str) -> CardRow:
    """A section's caption, with the button that adds to it."""
    return caption(
        title, *(Act("Add…", add, name, role="link") for name, add in additions(session, character, section))
    )
