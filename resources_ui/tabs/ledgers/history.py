from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from gm_tool.model.event import Topic
from gm_tool.model.records import GameSession, System
from gm_tool.model.secrets import is_secret_line
from gm_tool.views.ledger import HEADINGS, LedgerLine, worded
from gm_tool.views.ledger_index import Bookmark, Filter, LedgerIndex
from resources_ui.commands.buttons import Tools
from resources_ui.commands.declaring import RecordCommand
from resources_ui.commands.ledger import NOTES, REVERSE
from resources_ui.commands.table import offers_for
from resources_ui.dialogs.campaign_fields import game_sessions
from resources_ui.session import Session
from resources_ui.tabs.ledgers.picked_line import PickedLine
from resources_ui.widgets.fields import Dropdown, TextField
from resources_ui.widgets.layouts import column, row
from resources_ui.widgets.messages import inform
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, Offers
from resources_ui.widgets.wings import wings

_KINDS: list[tuple[str, Topic | System, System | None]] = [
    ("Purchases", "purchase", "wealth"),
    ("Upkeep", "upkeep", "wealth"),
    ("Journal lines", "note", None),
    ("GM rulings", "ruling", None),
]


class History(QWidget):
    """A ledger, newest first."""

    picked = Signal()  # `table.current` is another line, or none

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self._index: LedgerIndex | None = None
        self._character: int | None = None
        self._sessions: object = None  # what the list of game sessions was made from
        self.search = TextField("Search the ledger", hint="Search the ledger")
        self.kind: Dropdown[Topic | System | None] = Dropdown("Kind of entry", [("Everything", None)])
        self.game_session: Dropdown[int | None] = Dropdown("Game session", [("All game sessions", None)])
        self.notes = Button("Notes…", self._notes, tip="Read the whole entry, add a note, or make it secret")
        self.reverse = Button("Reverse…", self._reverse, tip="Take this entry back, and leave the later ones")
        self.table = TableView("History", ListModel(self, HEADINGS, self._cells), (11.5, 0, 6.5, 12.5))
        self.table.offers = self._offers
        self.picked_line = PickedLine()
        tools = row(
            self.search,
            self.kind,
            self.game_session,
            Tools(session, "history"),
            self.notes,
            self.reverse,
            grow=self.search,
        )
        column(tools, self.table, self.picked_line, on=self, grow=self.table)

        self.search.textChanged.connect(self.refresh)
        self.kind.currentIndexChanged.connect(self.refresh)
        self.game_session.currentIndexChanged.connect(self.refresh)
        self.table.chosen.connect(self._notes)
        self.table.selectionModel().selectionChanged.connect(self._picked)
        QShortcut(Qt.Key.Key_Escape, self.table, self.let_go, context=Qt.ShortcutContext.WidgetShortcut)

    @property
    def mark(self) -> Bookmark | None:
        """The line that the GM has picked. The keyboard merely arriving in the table picks none."""
        return self.table.current if self.table.selectionModel().hasSelection() else None

    @property
    def _line(self) -> LedgerLine | None:
        index, mark = self._index, self.mark
        return index.line(mark) if index and mark and index.has(mark) else None

    def show_ledger(self, index: LedgerIndex, character: int | None) -> None:
        campaign = self.session.campaign
        self._index, self._character = index, character
        kinds = [(text, kind) for text, kind, system in _KINDS if campaign.uses(system)]
        kinds += [(system.title, system.key) for system in campaign.systems if len(campaign.systems) > 1]
        self.kind.offer([("Everything", None), *kinds], self.kind.value)
        if self._sessions != (made_from := (campaign.scene.session, campaign.table(GameSession))):
            self._sessions = made_from
            self.game_session.offer(
                [("All game sessions", None), *game_sessions(campaign)], self.game_session.value
            )
        self.refresh()

    def refresh(self) -> None:
        if self._index is None or self._index.document is not self.session.opened:
            return
        wanted, was = Filter(self.search.text(), self.kind.value, self.game_session.value), self.mark
        nothing = "Nothing matches." if wanted != Filter() else "Nothing has happened yet."
        self.table.empty_text = nothing if self._index.complete else "Reading the older entries…"
        self.table.rows.show(self._index.matching(self._character, wanted))
        if was is not None and self.mark is not was:
            # The same row now holds another entry, which Reverse must not be aimed at.
            self.let_go()

    def let_go(self) -> None:
        self.table.selectionModel().clear()

    def _cells(self, mark: Bookmark) -> list[Cell]:
        if self._index is None or not self._index.has(mark):
            return [Cell()] * len(HEADINGS)
        campaign, line = self._index.document.campaign, self._index.line(mark)
        told = worded(campaign, line, self._character)
        aside = " · ".join(
            filter(None, ["Secret" * is_secret_line(campaign, line.entry, line.event), told.notes])
        )
        return [
            Cell(told.date),
            Cell(told.text, line.event.told().subject, aside),
            Cell(told.dice),
            Cell(told.change),
        ]

    def _picked(self) -> None:
        line = self._line
        self.picked_line.show_line(line and worded(self.session.campaign, line, None))
        self.picked.emit()

    def _offers(self) -> Offers:
        return offers_for(self.session, self._line)

    def _notes(self) -> None:
        self._with_line(NOTES)

    def _reverse(self) -> None:
        self._with_line(REVERSE)

    def _with_line(self, command: RecordCommand[LedgerLine]) -> None:
        if self._line is None:
            inform(self, "Pick a line of the ledger first.")
            return
        for _, run in command.offers(self.session, self._line):
            self.session.attempt(run)
