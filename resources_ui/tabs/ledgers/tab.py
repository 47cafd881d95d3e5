from collections.abc import Collection

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QSplitter

from gm_tool.errors import Refusal
from gm_tool.model.records import Character
from gm_tool.views import sheet
from gm_tool.views.ledger_index import Bookmark, LedgerIndex
from resources_ui import theme
from resources_ui.commands.buttons import Tools, button_for
from resources_ui.commands.party import ADD_CHARACTER, EDIT_CHARACTER
from resources_ui.session import Session
from resources_ui.tabs.editable import giving
from resources_ui.tabs.ledgers.cards import SheetCards
from resources_ui.tabs.ledgers.history import History
from resources_ui.tabs.live import Invitation, Live
from resources_ui.widgets.dragging import Drops
from resources_ui.widgets.fitting import is_low
from resources_ui.widgets.layouts import MARGIN, column, holder, row
from resources_ui.widgets.spotlight import spotlight_cells
from resources_ui.widgets.tables import Cell, ListModel, TableView, TwoLines
from resources_ui.widgets.text import Button, ElidedLabel, Press, restyle

_LEAST_HISTORY = 15.5  # ems: its tools, four lines and the picked one


class LedgersTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._index: LedgerIndex | None = None
        self._reading = QTimer(self, interval=1)
        self._reading.timeout.connect(self._read_older)
        self._whole_campaign = False
        self._shown: int | None = None
        self._seats: dict[int, int] = {}
        self._refreshing = False

        self.people: TableView[Character | None] = TableView(
            "Characters", ListModel(self, ["Characters"], self._cells), (0,), 2.9
        )
        self.people.setItemDelegate(TwoLines(self.people))
        self.people.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.people.moved.connect(self._picked)
        self.people.chosen.connect(self._edit)
        Drops(self.people.viewport(), self._takes)
        self._side = holder(column(self.people, button_for(session, ADD_CHARACTER)))

        self.name, self.byline = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.tools = Tools(session, "ledger")
        self.cards, self.history = SheetCards(session), History(session)
        self.today = Button("Back to today", self.history.let_go, "primary", "Esc")
        self.history.picked.connect(self._show_sheet)
        split = self._split = QSplitter(Qt.Orientation.Vertical, handleWidth=10, childrenCollapsible=False)
        split.addWidget(self.cards)
        split.addWidget(self.history)
        split.setSizes([3800, 6200])  # shares, since they are more than there is room for
        split.splitterMoved.connect(self._leave_the_split)
        self._split_by_hand = False
        self._sheet_wanted = False  # in a window too low for both
        self._flip = Button("Sheet", self._turn_over, tip="Switch between the sheet and the history")
        heading = row(self.name, self.byline, self.today, self._flip, self.tools, grow=self.byline)
        ledger = column(heading, split, grow=split, gap=10)
        self._content = holder(row(self._side, ledger, grow=ledger, gap=MARGIN))
        purpose = "Each character’s belongings, and everything that has happened to them."
        self.invitation = Invitation(session, "Ledgers", purpose)
        column(self._content, self.invitation, on=self, margin=MARGIN)

    def refresh(self) -> None:
        campaign, selected = self.session.campaign, self.session.character
        cast = [*campaign.active, *(each for each in campaign.cast if each.retired)]
        self.invitation.stand_in_for(self._content, not cast)
        if self.session.selected != self._shown:
            self._whole_campaign, self._shown = False, self.session.selected
        character = None if self._whole_campaign else selected
        self._seats = campaign.seats
        self._refreshing = True
        self.people.rows.show([*cast, None])
        self.people.go_to([*cast, None].index(character), 0)
        self._refreshing = False

        index = self._follow()
        # Whatever has changed, the GM will want to see it as it is now.
        with QSignalBlocker(self.history):
            self.history.let_go()
            self.history.show_ledger(index, character.id if character else None)
        self._show_sheet()

    def follow_window(self) -> None:
        self._side.setFixedWidth(min(theme.em(12), self.window().width() // 6))
        low, has_sheet = is_low(self), self.people.current is not None
        sheet_alone = low and has_sheet and self._sheet_wanted
        self._flip.setVisible(low and has_sheet)
        self._flip.relabel("History" if sheet_alone else "Sheet")
        self.cards.setVisible(sheet_alone or (has_sheet and not low))
        self.history.setVisible(not sheet_alone)
        self.history.picked_line.setVisible(not low)

    def _turn_over(self) -> None:
        self._sheet_wanted = not self._sheet_wanted
        self.follow_window()

    def prepare(self) -> bool:
        self._follow()
        return False

    def point_out(self, changed: Collection[int]) -> None:
        people = {
            each.id: at for at, each in enumerate(self.people.rows.things) if each and each.id in changed
        }
        if people and not self._whole_campaign and self.session.selected not in people:
            self.session.select(next(id for id in changed if id in people))
        spotlight_cells(self.people, [self.people.rows.index(at, 0) for at in people.values()])
        super().point_out(set(changed) - set(people))

    def search_field(self) -> QLineEdit:
        if self._sheet_wanted:
            self._turn_over()
        return self.history.search

    def _follow(self) -> LedgerIndex:
        document, index = self.session.document, self._index
        if index and index.document is document and index.systems == document.campaign.settings.systems:
            index.follow()
        else:
            index = self._index = LedgerIndex(document)
        if not index.complete:
            self._reading.start()
        return index

    def _read_older(self) -> None:
        if self.session.opened is None:
            self._reading.stop()
            return
        index = self._follow()
        index.read_older()
        if index.complete:
            self._reading.stop()
            if self.isVisible():
                self.history.refresh()
                self._show_sheet()

    def _show_sheet(self) -> None:
        if self._index is None or self.session.opened is not self._index.document:
            return
        campaign, mark = self.session.campaign, self.history.mark
        character = None if self._whole_campaign else self.session.character
        self.name.setText(character.name if character else campaign.settings.name)
        self.byline.setText(sheet.byline(campaign, character) if character else "the whole journal")
        looking_back = bool(character and mark)
        self.today.setVisible(looking_back)
        restyle(self.byline, "tone", "past" * looking_back)
        self.tools.setVisible(character is not None and not looking_back)
        self.follow_window()
        if character and mark:
            self._look_back(self._index, mark, character)
        elif character:
            self.cards.show_character(character, self._index)
            self._make_room()

    def _make_room(self) -> None:
        """The cards take what the history can spare, and keep it, so that its rows stay still."""
        cards, history = self._split.sizes()
        wanted = min(self.cards.height_wanted(), cards + history - theme.em(_LEAST_HISTORY))
        if wanted > cards and self.isVisible() and not (self._split_by_hand or is_low(self)):
            self._split.setSizes([wanted, cards + history - wanted])

    def _leave_the_split(self) -> None:
        self._split_by_hand = True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._make_room)  # once the cards know their width

    def _look_back(self, index: LedgerIndex, mark: Bookmark, character: Character) -> None:
        try:
            then = index.past.at(mark.position, mark.number)
            sections = sheet.sections_then(self.session.campaign, then, character)
        except Refusal as refusal:
            self.byline.setText(f"cannot be shown as they stood then. {refusal}")
            self.cards.show_past([])
            return
        where = [index.line(mark).event.date, then.scene.place]
        self.byline.setText(f"as they stood after this line: {' · '.join(filter(None, where))}")
        self.cards.show_past(sections)

    def _cells(self, character: Character | None) -> list[Cell]:
        if character is None:
            return [Cell("Whole campaign", aside="Every entry")]
        return [
            Cell(
                character.name,
                aside=sheet.standing(self.session.campaign, character),
                faded=character.retired,
                ink=theme.person(self._seats.get(character.id)),
            )
        ]

    def _takes(self, record: int, at: QPoint) -> tuple[QRect, Press] | None:
        index = self.people.indexAt(at)
        character = self.people.rows.things[index.row()] if index.isValid() else None
        give = giving(self.session, record, character) if character else None
        return (self.people.visualRect(index), give) if give else None

    def _picked(self) -> None:
        if self._refreshing:
            return
        character = self.people.current
        self._whole_campaign = character is None
        if character and character.id != self.session.selected:
            self.session.select(character.id)
        else:
            self.refresh()

    def _edit(self) -> None:
        if self.people.current:
            EDIT_CHARACTER.press(self.session)()
