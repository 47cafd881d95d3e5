from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gm_tool.storage.files import safe_name
from resources_ui import shell, tabs, theme
from resources_ui.commands.players import BLANK, MARKET
from resources_ui.dialogs.file_pickers import dropped_file
from resources_ui.preferences import Preferences
from resources_ui.session import Session
from resources_ui.shell.bars import Banner, StatusLine, TopBar
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.shell.menus import Menus
from resources_ui.shell.quick_bar import QuickBar
from resources_ui.shell.tabs import Tabs
from resources_ui.widgets.fitting import WithinTheScreen, room_for
from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.layouts import move_focus, take_refuge

if TYPE_CHECKING:
    from gm_tool.wealth.shopping_steps import Shop

_USUAL_SIZE = QSize(1366, 740)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.session: Session = Session(self, preferences)
        self.files: CampaignFiles = CampaignFiles(self.session)
        self.players: shell.player_window.PlayerWindow | None = None
        self._may_close = False
        self.quick_bar: QuickBar = QuickBar(self.session, lambda: self.menus.available())
        self.top = TopBar(self.session, self.quick_bar)
        self.banner = Banner(self.files)
        self.tabs: Tabs = Tabs(self.session, lambda s: shell.welcome.WelcomePage(s, self.files))
        self.status = StatusLine(self.session, self.files)
        self.menus = Menus(self.menuBar(), self.session, self.files)
        area = WithinTheScreen(self.top, self.banner, self.tabs, self.status, grow=self.tabs)
        self.contents = area.contents
        self.setCentralWidget(area)
        self.setAcceptDrops(True)
        ignore_held_keys(self)
        self.setWindowTitle("GM Tool")
        if not self.restoreGeometry(preferences.geometry):
            self.resize(_USUAL_SIZE.boundedTo(room_for(self)))
            if self.size() != _USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

        self._idle = QTimer(self, interval=120)
        self._idle.timeout.connect(self._prepare)
        self.quick_bar.shop.connect(self._shop)
        self.session.typing.connect(self.quick_bar.begin)
        self.quick_bar.done.connect(self._point_out)
        self.session.changed.connect(self._follow_campaign)
        self.files.news.connect(self._follow_campaign)
        self.session.show_players.connect(self.show_players)
        self.session.show_market.connect(self._show_market)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def show(self) -> None:
        self.tabs.refresh()
        super().show()
        self.quick_bar.setFocus()
        self._idle.start()

    def find_text(self) -> None:
        field = self.tabs.page().search_field()
        if field is None:
            self.quick_bar.summon()
        else:
            field.setFocus(Qt.FocusReason.ShortcutFocusReason)
            field.selectAll()

    def show_players(self) -> None:
        commands = [self.menus.items[each] for each in (BLANK, MARKET)]
        self.players = self.players or shell.player_window.PlayerWindow(self.session, commands)
        self.players.open()

    def _show_market(self) -> None:
        if not (self.players and self.players.isVisible()):
            self.show_players()

    def take_up_look(self) -> None:
        self.session.preferences.save()
        self._restyle()

    def focusNextPrevChild(self, next: bool) -> bool:
        return take_refuge(self.tabs.tabBar()) or move_focus(self.contents, next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tabs.follow_window()

    def changeEvent(self, event: QEvent) -> None:
        # A network drive tells nobody of its changes.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.files.look_soon()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.files.leave(self._allow_closing)
        if not self._may_close:
            event.ignore()
            return
        preferences = self.session.preferences
        preferences.geometry, preferences.character = bytes(self.saveGeometry().data()), self.session.selected
        self._idle.stop()
        if self.files.path:
            preferences.opened(self.files.path)
        preferences.save()
        self.files.put_away()
        self.session.opened = None
        if self.players:
            self.players.close()

    def _allow_closing(self) -> None:
        self._may_close = True
        # Needed where the GM was asked first; harmless where the window is closing already.
        QTimer.singleShot(0, self, self._close_if_open)

    def _close_if_open(self) -> None:
        if self.isVisible():
            self.close()

    def _follow_campaign(self) -> None:
        opened = self.session.opened
        title, path = "GM Tool", self.files.path
        if opened and path:
            name = opened.campaign.settings.name
            # Tells a copy from its original.
            title = f"{name} – {title}" if path.stem == safe_name(name) else f"{name} – {path.name} – {title}"
        # Qt takes [*] for its own mark of unsaved changes, and shows a doubled one as typed.
        title = title.replace("[*]", "[*][*]")
        if title != self.windowTitle() and not self._may_close:
            self.setWindowTitle(title)
            self._idle.start()

    def _prepare(self) -> None:
        if not self.tabs.prepare_one():
            self._idle.stop()
            self.quick_bar.prepare()
            self.session.chart_index.find("spelling")

    def _restyle(self) -> None:
        preferences = self.session.preferences
        theme.apply(cast(QApplication, QApplication.instance()), preferences.scheme, preferences.text_size)
        self.session.changed.emit()

    def _point_out(self, changed: list[int]) -> None:
        self.tabs.page().point_out(changed)

    def _shop(self, shop: "Shop") -> None:
        session = self.session
        # On the chart's own tab it goes through the panel, whose ticks the GM can see and may have set.
        panel_is_free = self.tabs.current.key == "cost_chart" and session.character not in session.rolling
        if shop.outright and not panel_is_free and not session.open_rolls.hold_on_any(shop.outright):
            session.offer(shop.outright)
            return
        if shop.buyer:
            session.select(shop.buyer)
        self.tabs.show_tab("cost_chart")
        cast(tabs.cost_chart.CostChartTab, self.tabs.page("cost_chart")).shop(shop)
