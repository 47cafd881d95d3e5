from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_tool.views.screen.party import Glance
from gm_tool.views.screen.whole import Endings, Screen
from resources_ui import keys
from resources_ui.session import Session
from resources_ui.shell.player_window.heading import Heading, Whereabouts
from resources_ui.shell.player_window.market import MarketList
from resources_ui.shell.player_window.news import News, Tidings
from resources_ui.shell.player_window.party import PartyCard, arrange
from resources_ui.shell.player_window.stage import Stage
from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.wings import keep_alone

_FRAME = 17  # milliseconds
_PAGE_KEYS = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageUp: -1, Qt.Key.Key_Left: -1}


class PlayerWindow(QWidget):
    """It has no parent, or it would be minimised with the GM's window."""

    def __init__(self, session: Session, commands: Sequence[QAction]) -> None:
        """The keys of the `commands` work here too, and in the GM's dialogs."""
        super().__init__()
        keep_alone(self, until=session)
        self.session = session
        self._screen: Screen | None = None
        self._placed = False
        self._selected: int | None = None
        self._shopped = 0  # the length of the journal when the GM last turned to an open roll
        self._selling = session.market_shown  # whether the market was on show at the last change
        self._set_aside = self._selling  # the open rolls, for the market that the GM has called for since
        self._view = view = QWidget(self)
        self._heading, self._stage = Heading(view, Whereabouts()), Stage(view, [])
        self._news, self._coming = News(view, Tidings()), News(view, Tidings())
        self._market = MarketList(view)
        self._cards: list[PartyCard] = []
        self.setWindowTitle(keys.named(f"Players – GM Tool ({keys.FULL_SCREEN} for full screen)"))
        self.setAccessibleName("Player window")
        self.setMinimumSize(640, 360)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.addActions(commands)
        ignore_held_keys(self)

        # A frame after the GM's window, which so never waits for this one. By then the action is over, too:
        # halfway through one, a roll may be neither in hand nor yet secret.
        self._soon = QTimer(self, singleShot=True, interval=_FRAME)
        self._soon.timeout.connect(self._refresh)
        session.changed.connect(self._follow)
        session.shopping.connect(self._turn_to_shopping)
        session.dice_moved.connect(self._soon.start)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._lend_keys)

    def open(self) -> None:
        """At first it fills another screen, if there is one. From then on it stays where the GM puts it."""
        if not self._placed:
            self._placed, own = True, self.session.window.screen()
            other = next((each for each in own.virtualSiblings() if each.geometry() != own.geometry()), None)
            self.setScreen(other or own)
            self.resize((other or own).availableSize() * 0.8)
            if other:
                self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
                self.move(other.availableGeometry().topLeft())
                self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()

    def catch_up(self) -> None:
        """Without waiting for the next frame."""
        if self._soon.isActive():
            self._soon.stop()
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._view.isHidden():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.pressed(event, keys.FULL_SCREEN) or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._switch_full_screen()
        elif by := _PAGE_KEYS.get(Qt.Key(event.key())):
            self._market.turn(by)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _lend_keys(self) -> None:
        """A dialog blocks the shortcuts of every other window."""
        if dialog := QApplication.activeModalWidget():
            dialog.addActions(self.actions())

    def _follow(self) -> None:
        session = self.session
        if self._selected != session.selected and session.character in session.rolling:
            self._turn_to_shopping()
        if self._selling != session.market_shown:
            self._selling = self._set_aside = session.market_shown
        self._selected, self._shopped = session.selected, min(self._shopped, self._entries)
        self._soon.start()

    def _turn_to_shopping(self) -> None:
        self._shopped, self._set_aside = self._entries, False
        self._soon.start()

    @property
    def _entries(self) -> int:
        return len(self.session.opened.journal) if self.session.opened else 0

    def _rolls(self) -> tuple[list[Endings], int]:
        """A dialog's dice, or else the open purchases': the selected buyer's, and then the newest."""
        session = self.session
        if session.in_hand:
            return [] if session.secret_roll else [session.in_hand], self._entries
        rolls = list(session.open_rolls)[::-1] if session.rolling and not self._set_aside else []
        rolls.sort(key=lambda each: each.purchase.buyer != session.selected)
        return [partial(each.endings, session.campaign) for each in rolls], self._shopped

    def _refresh(self) -> None:
        session = self.session
        if not self.isVisible():
            return
        blank = session.blanked or session.opened is None
        self._view.setGeometry(self.rect())
        if blank != self._view.isHidden():
            self._view.setHidden(blank)
            self.setAccessibleDescription("Blank" * blank)
        if blank:
            return
        if not (self._screen and self._screen.is_of(session.campaign)):
            self._screen = Screen(session.campaign, session.document.journal, self._screen)
        self._show(self._screen)

    def _show(self, screen: Screen) -> None:
        unit = min(self.height() / 38, self.width() / 60)
        gap, margin = round(unit * 0.7), round(unit * 1.2)
        room = self.rect().adjusted(margin, round(unit * 3.4), -margin, -margin)
        top = QRect(margin, gap, room.width(), room.top() - gap - gap // 2)
        self._heading.present(Whereabouts(screen.date, screen.place, screen.tension), top, unit)

        in_hand = screen.in_hand(*self._rolls())
        selling = self.session.market_shown and screen.has_market and not in_hand
        dice = [] if selling else in_hand or screen.thrown
        self._show_party([] if selling else screen.party, room, gap, unit)
        self._market.present(screen.market if selling else [], room if selling else QRect(), unit)

        split = room.left() + round(room.width() * 0.62)
        left, right = QRect(room), QRect(room)
        left.setRight(split - gap)
        right.setLeft(split)
        self._stage.present(dice, left if dice else QRect(), unit)
        # With no dice to show, the news takes their place and leaves its own to what is coming.
        apart = bool(not selling and not dice and screen.lately and screen.coming)
        news = Tidings() if selling else Tidings(screen.lately, () if apart else screen.coming)
        self._news.present(news, QRect() if selling else right if dice else left if apart else room, unit)
        self._coming.present(
            Tidings(coming=screen.coming if apart else ()), right if apart else QRect(), unit
        )

    def _show_party(self, party: Sequence[Glance], room: QRect, gap: int, unit: float) -> None:
        """Along the bottom of the room, which it takes from it."""
        self._cards += [PartyCard(self._view, each) for each in party[len(self._cards) :]]
        for card in self._cards[len(party) :]:
            card.hide()
        if not party:
            return
        across, rows, height, pixels = arrange(party, room.width(), round(room.height() * 0.46), gap, unit)
        width, top = (room.width() + gap) / across, room.bottom() + 1 + gap - rows * (height + gap)
        for at, (card, glance) in enumerate(zip(self._cards, party, strict=False)):
            corner = room.left() + round(at % across * width), top + at // across * (height + gap)
            card.present(glance, QRect(*corner, int(width) - gap, height), pixels)
        room.setBottom(top - gap - 1)
