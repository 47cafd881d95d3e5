from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent

from gm_tool.stats import Stat, tags
from gm_tool.views.handout import Handout
from resources_ui.session import Session
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import CardRow
from resources_ui.widgets.cards import CardGrid
from resources_ui.widgets.layouts import Scrolled, column, row
from resources_ui.widgets.text import ElidedLabel

_ZOOMS = (2.4, 2.0, 1.7, 1.45, 1.25, 1.1, 1.0, 0.85, 0.72)


class PlayerWindow(Live):
    """For a second screen. It reads nothing but the players' view of the campaign."""

    needs_campaign = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setParent(session.window, Qt.WindowType.Window)
        self.setWindowTitle("Players – GM Tool (F11 for full screen)")
        self.date, self.place = ElidedLabel(role="display"), ElidedLabel(role="title")
        self.grid = CardGrid(13)
        self._fitted: object = None  # what the present zoom was chosen for
        self._cards = cards = Scrolled(self.grid)
        column(
            row(self.date, self.place, grow=self.place, gap=20), cards, on=self, grow=cards, margin=20, gap=14
        )
        self._settling = QTimer(self, singleShot=True, interval=60)
        self._settling.timeout.connect(self.refresh)
        self.resize(self.screen().availableSize() * 0.9)

    def refresh(self) -> None:
        if self.session.opened is None:
            self.close()
            return
        self._show_handout(Handout(self.session.campaign))

    def _show_handout(self, handout: Handout) -> None:
        self.date.setText(handout.date)
        self.place.setText(handout.place)
        cards = []
        for each in handout.active:
            stats = [stat for system in each.at_a_glance for stat in system.stats]
            cards.append((Stat(each.name, tags=tags((each.absent, "Absent", "plain"))), stats))
        cards += [(Stat("Shared"), handout.shared), (Stat("Coming up"), handout.coming)]
        self._show([[CardRow(title, style="title"), *map(CardRow, stats)] for title, stats in cards if stats])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling.start()

    def _show(self, cards: list[list[CardRow]]) -> None:
        """As large as fits, since nobody can scroll a screen across the table."""
        room = self._cards.size()
        fresh, self._fitted = self._fitted != (room, len(cards)), (room, len(cards))
        for zoom in (each for each in _ZOOMS if fresh or each <= self.grid.zoom):
            if zoom != self.grid.zoom:
                self.grid.set_zoom(zoom)
            self.grid.show_cards(cards)
            if self.grid.heightForWidth(room.width()) <= room.height():
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
