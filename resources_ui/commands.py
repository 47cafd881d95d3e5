"""Commands that menus and tabs share. Each imports its dialog on use, which keeps start-up short."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gm_tool.errors import Refusal
from gm_tool.model.records import Character
from resources_ui.dialogs.file_pickers import pick_to_open, pick_to_save
from resources_ui.session import Session

_SPREADSHEETS = "Excel workbook (*.xlsx);;CSV (*.csv)"


def selected(session: Session) -> Character:
    if session.character is None:
        raise Refusal("Add a character first.")
    return session.character


def show_ledger(session: Session, character: int) -> None:
    session.select(character)
    session.show_tab.emit("Ledgers")


def create_advantage(session: Session) -> None:
    from resources_ui.dialogs.advantage import create_advantage

    create_advantage(session, selected(session))


def open_printing(session: Session, what: str = "ledger") -> None:
    from resources_ui.dialogs.print_preview import PrintDialog

    PrintDialog(session, what).show()


def export_pdf(session: Session, what: str) -> None:
    from resources_ui.dialogs.print_preview import PrintDialog

    dialog = PrintDialog(session, what)
    dialog.show()
    dialog.export()


def pick_price_list(session: Session) -> None:
    kinds = "Price lists (*.csv *.tsv *.txt *.md *.xlsx *.xls *.ods)"
    pick_to_open(session, "Import a price list", kinds, lambda path: import_price_list(session, path))


def paste_price_list(session: Session) -> None:
    import_price_list(session, QGuiApplication.clipboard().text())


def import_price_list(session: Session, origin: Path | str) -> None:
    from resources_ui.dialogs.price_list import ImportDialog

    if session.opened is None:
        raise Refusal("A price list goes into a campaign's own chart. Start or open a campaign first.")
    ImportDialog(session, origin).show()


def export_spreadsheet(session: Session, what: str) -> None:
    from gm_tool.exchange import exporting
    from gm_tool.views.handout import Handout

    def write(path: Path) -> None:
        if what == "chart":
            exporting.export(path, exporting.chart_rows(session.chart), "Cost chart")
        else:
            handout = Handout(session.campaign, session.document.journal)
            exporting.export(path, exporting.ledger_rows(handout, handout.sheets), "Ledgers")
        session.said.emit(f"Exported {path}" + ", without secrets" * (what != "chart"), "")

    pick_to_save(session, "Export", _SPREADSHEETS, "Cost chart" if what == "chart" else "Ledgers", write)


def copy_recap(session: Session) -> None:
    from gm_tool.views.handout import Handout
    from gm_tool.views.recap import recap
    from resources_ui.dialogs.forms import Form
    from resources_ui.widgets.fields import Number

    handout = Handout(session.campaign, session.document.journal)
    form = Form(session, "Copy a recap", "Copy")
    form.hint("A game session’s events as Markdown for the group’s chat, without secrets.")
    number = form.add(Number("Game session", handout.last_session(), 1, session.campaign.scene.session))

    def copy() -> None:
        QGuiApplication.clipboard().setText(recap(handout, number.value()))
        session.said.emit(f"The recap of game session {number.value()} is on the clipboard", "")

    form.run(copy)


def edit_selected(session: Session) -> None:
    from resources_ui.dialogs.characters import edit_character

    edit_character(session, selected(session))
