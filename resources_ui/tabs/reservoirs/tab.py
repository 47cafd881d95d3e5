from collections.abc import Collection

from PySide6.QtGui import QHideEvent, QShowEvent

from gm_tool.reservoirs.dice import describe_die
from resources_ui import theme
from resources_ui.commands.buttons import Tools
from resources_ui.commands.party import SETTINGS
from resources_ui.session import Session
from resources_ui.tabs.live import Invitation, Live
from resources_ui.tabs.reservoirs.board import Board
from resources_ui.tabs.reservoirs.shelves import EVERYONE
from resources_ui.tabs.reservoirs.side_panel import ReservoirPanel
from resources_ui.tabs.reservoirs.thrown import ThrownDice
from resources_ui.tabs.reservoirs.travel import Travel
from resources_ui.widgets.layouts import MARGIN, STRETCH, column, holder, row
from resources_ui.widgets.spotlight import spotlight_cells
from resources_ui.widgets.text import Button, ElidedLabel, restyle

_HINT = "Percentages: the chance of lasting those days. To hand a die over, drag it or press H."


class ReservoirsTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._refreshing = False
        self.board, self.panel = Board(self, session), ReservoirPanel(session)
        self.board.offers = self.panel.offers
        self.die = Button(
            "", SETTINGS.press(session), "link", "The rule text names no die. Click to change it."
        )
        self.travel = Travel(session)
        self.travel.days.valueChanged.connect(self.refresh)
        self._tools = Tools(session, "reservoirs")
        tools = row(self.travel, self._tools, STRETCH)
        self.thrown = ThrownDice()
        self._hint = ElidedLabel(role="small")
        # Below the board, since with large text the row of tools has no room left.
        below = row(self._hint, self.die, grow=self._hint)
        board = column(self.board, self.thrown, below, grow=self.board, gap=6)
        both = row(board, self.panel, grow=board, gap=MARGIN)
        self._content = holder(column(tools, both, grow=both, gap=10))
        purpose = "Water, torches, loyal followers: whatever gets scarce is counted in dice."
        self.invitation = Invitation(session, "Reservoirs", purpose)
        column(self._content, self.invitation, on=self, margin=MARGIN)
        self.board.moved.connect(self._moved)
        self.board.chosen.connect(self._chosen)

    def follow_window(self) -> None:
        self.panel.setFixedWidth(min(theme.em(21), self.window().width() // 3))

    def refresh(self) -> None:
        campaign = self.session.campaign
        self.invitation.stand_in_for(self._content, not campaign.active)
        self.die.relabel(f"Assumed die: {describe_die(campaign.settings)}")
        self.follow_window()
        self._refreshing = True
        self.board.shelves.show_campaign(campaign, self.travel.days.value())
        self.board.fit()
        self.thrown.show_throws(campaign, *(self.session.thrown or (None, [])))
        self._hint.setText(_HINT * any(shelf.prospects for shelf in self.board.shelves.things))
        if campaign.active:
            self._follow_selection()
            self._show_current()
        self._refreshing = False

    @property
    def _is_a_journey(self) -> bool:
        return any(shelf.supply and shelf.supply.daily for shelf in self.board.shelves.things)

    def point_out(self, changed: Collection[int]) -> None:
        shelves = self.board.shelves
        cells = [
            shelves.index(at, column)
            for at, shelf in enumerate(shelves.things)
            for column, held in enumerate(shelf.held)
            if held and held.id in changed
        ]
        spotlight_cells(self.board, cells)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._tell_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        self._tell_selection()

    def _follow_selection(self) -> None:
        """Keeps the current cell on the selected character, unless it is on something shared."""
        index, shelves = self.board.currentIndex(), self.board.shelves
        current = shelves.at(index)
        if index.isValid() and (current is None or current.owner in (None, self.session.selected)):
            return
        selected = self.session.selected
        column = shelves.owners.index(selected) + 1 if selected in shelves.owners else 1
        row = index.row() if index.isValid() and shelves.things[index.row()].held[column] else 0
        self.board.go_to(row, column)

    def _show_current(self) -> None:
        if shelf := self.board.current:
            theirs = [each for each in shelf.held if each and each.owner == self.session.selected]
            choices = [self.board.shelves.at(self.board.currentIndex()), *theirs, *shelf.held]
            reservoir, whole = next(filter(None, choices)), self.board.currentIndex().column() == EVERYONE
            if shelf.supply and (whole or shelf.supply.daily):
                self.panel.show_row(shelf.supply, self.travel.days.value(), reservoir, whole=whole)
            else:
                self.panel.show_reservoir(reservoir, shelf.supply)
            self.travel.offer(journey=self._is_a_journey, forecast=bool(shelf.supply and whole))
            # There is one highlighted button.
            restyle(self._tools.findChildren(Button)[0], "tone", "plain" * self._is_a_journey)
            self._tell_selection()

    def _tell_selection(self) -> None:
        shown = self.panel.reservoir
        self.session.on_board = shown.id if shown and self.isVisible() else None

    def _moved(self) -> None:
        if self._refreshing:
            return
        reservoir = self.board.shelves.at(self.board.currentIndex())
        if reservoir and reservoir.owner not in (None, self.session.selected):
            self.session.select(reservoir.owner or 0)
        else:
            self._show_current()

    def _chosen(self) -> None:
        index, shelf = self.board.currentIndex(), self.board.current
        if shelf and index.column() == EVERYONE and self.board.shelves.button(index):
            self.panel.everyone_uses(shelf.name)
        elif self.board.shelves.at(index):
            self.panel.use_portion()
