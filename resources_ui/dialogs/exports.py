"""The chart and the ledgers as spreadsheets, and a game session as a recap."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTextBrowser

from gm_tool.exchange import exporting
from gm_tool.views.handout import Handout
from gm_tool.views.recap import recap
from gm_tool.words import in_place
from resources_ui import theme
from resources_ui.dialogs.campaign_fields import game_sessions
from resources_ui.dialogs.file_pickers import pick_to_save
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.wings import wings

_SPREADSHEETS = "Excel workbook (*.xlsx);;CSV (*.csv)"


def export_chart(session: Session) -> None:
    """As it is on show: the usual one, or a place's."""
    place = session.market.place if session.opened else None

    def write(path: Path) -> None:
        costs = session.market.on_sale() if place else session.chart
        exporting.export(path, exporting.chart_rows(costs), "Cost chart")
        session.said.emit(f"Exported {path}", "")

    pick_to_save(
        session, "Export", _SPREADSHEETS, f"Prices {in_place(place.name)}" if place else "Cost chart", write
    )


def export_ledgers(session: Session) -> None:
    def write(path: Path) -> None:
        handout = Handout(session.campaign, session.document.journal)
        exporting.export(path, exporting.ledger_rows(handout, handout.sheets), "Ledgers")
        session.said.emit(f"Exported {path}, without secrets", "")

    pick_to_save(session, "Export", _SPREADSHEETS, "Ledgers", write)


def copy_recap(session: Session) -> None:
    handout = Handout(session.campaign, session.document.journal)
    form = Form(session, "Copy a recap", "Copy", width=44)
    form.hint("It is copied as Markdown for the group’s chat, without secrets.")
    which = form.add(Dropdown("Game session", game_sessions(session.campaign), handout.last_session()))
    preview = QTextBrowser(wings())
    preview.setAccessibleName("Recap")
    preview.setOpenLinks(False)
    preview.setTabChangesFocus(True)
    preview.setMinimumHeight(min(theme.em(28), form.screen().availableGeometry().height() // 2))
    preview.document().setDocumentMargin(theme.em(0.8))
    preview.document().setIndentWidth(theme.em(1.4))
    form.fields.addRow(preview)

    def show() -> None:
        preview.setMarkdown(recap(handout, which.value))

    which.currentIndexChanged.connect(show)
    show()

    def copy() -> None:
        QGuiApplication.clipboard().setText(recap(handout, which.value))
        number = session.campaign.game_session(which.value).number
        session.said.emit(f"The recap of game session {number} is on the clipboard", "")

    form.run(copy)
