from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tool.model.entry import Entry
from gm_tool.model.secrets import is_secret
from gm_tool.views.ledger import HEADINGS, Filter, Ledger, LedgerLine, worded
from resources_ui.dialogs.entries import edit_notes, reverse_entry
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, TextField
from resources_ui.widgets.layouts import column, row
from resources_ui.widgets.messages import inform
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, Offers

_KINDS = [
    ("Purchases", "purchase", "wealth"),
    ("Upkeep", "upkeep", "wealth"),
    ("Wealth", "wealth", "wealth"),
    ("Reservoirs", "reservoirs", "reservoirs"),
    ("Points", "points", "points"),
]


class History(QWidget):
    """A ledger, newest first."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._ledger: Ledger | None = None
        self.search = TextField("Search the ledger", hint="Search the ledger")
        self.kind: Dropdown[str] = Dropdown("Kind of entry", [("Everything", "")])
        self.game_session: Dropdown[int | None] = Dropdown("Game session", [("All game sessions", None)])
        self.notes = Button("Notes…", self._notes, tip="Read the whole entry, add a note, or make it secret")
        self.reverse = Button("Reverse…", self._reverse, tip="Take this entry back, and leave the later ones")
        self.table = TableView("History", ListModel(self, HEADINGS, self._cells), (11.5, 0, 6.5, 12.5))
        self.table.commands = self._commands
        tools = row(self.search, self.kind, self.game_session, self.notes, self.reverse, grow=self.search)
        column(tools, self.table, on=self, gap=10)

        self.search.textChanged.connect(self._filter)
        self.kind.currentIndexChanged.connect(self._filter)
        self.game_session.currentIndexChanged.connect(self._filter)
        self.table.chosen.connect(self._notes)

    def show_ledger(self, ledger: Ledger) -> None:
        campaign = self.session.campaign
        self._ledger = ledger
        systems = campaign.settings.systems
        kinds = [(text, kind) for text, kind, system in _KINDS if system in systems and (kind,) != systems]
        self.kind.offer([("Everything", ""), *kinds, ("GM rulings", "ruling")], self.kind.value)
        if self.game_session.count() != campaign.scene.session + 1:
            numbers = range(campaign.scene.session, max(0, campaign.scene.session - 5000), -1)
            sessions: list[tuple[str, int | None]] = [
                (f"Game session {number}", number) for number in numbers
            ]
            self.game_session.offer([("All game sessions", None), *sessions], self.game_session.value)
        self._filter()

    def _filter(self) -> None:
        if self._ledger is None or self.session.opened is None:
            return
        wanted = Filter(self.search.text(), self.kind.value, self.game_session.value)
        lines = self._ledger.matching(self.session.campaign, wanted)
        was = self.table.current
        self.table.empty_text = "Nothing matches." if wanted != Filter() else "Nothing has happened yet."
        self.table.rows.show(lines)
        if was is not None and self.table.current is not was:
            # The same row now holds another entry, which Reverse must not be aimed at.
            self.table.go_to(-1)

    def _cells(self, line: LedgerLine) -> list[Cell]:
        campaign, (entry, event) = self.session.campaign, line
        told = worded(campaign, line, self._ledger.character if self._ledger else None)
        secret = event.secret or any(is_secret(campaign, id) for id in (entry.id, *event.about))
        aside = " · ".join(filter(None, ["Secret" * secret, told.notes]))
        return [Cell(told.date), Cell(told.text, event.subject, aside), Cell(told.dice), Cell(told.change)]

    def _commands(self) -> Offers:
        return (
            [("Notes and secrecy…", self._notes), ("Reverse…", self._reverse)] if self.table.current else []
        )

    def _notes(self) -> None:
        self._with_entry(edit_notes)

    def _reverse(self) -> None:
        self._with_entry(reverse_entry)

    def _with_entry(self, dialog: Callable[[Session, Entry], None]) -> None:
        if line := self.table.current:
            self.session.attempt(partial(dialog, self.session, line[0]))
        else:
            inform(self, "Select a line of the ledger first.")
