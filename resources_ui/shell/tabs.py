from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from gm_tool.model.records import System
from resources_ui import tabs
from resources_ui.session import Session, TabKey
from resources_ui.tabs.live import Live
from resources_ui.widgets.layouts import column


class Tab(NamedTuple):
    key: TabKey
    title: str
    page: Callable[[Session], Live]
    system: System | None = None
    needs_campaign: bool = True


TABS = [
    Tab("party", "Party", lambda s: tabs.party.PartyTab(s)),
    Tab(
        "cost_chart",
        "Cost Chart",
        lambda s: tabs.cost_chart.CostChartTab(s),
        "wealth",
        needs_campaign=False,
    ),
    Tab("ledgers", "Ledgers", lambda s: tabs.ledgers.LedgersTab(s)),
    Tab("reservoirs", "Reservoirs", lambda s: tabs.reservoirs.ReservoirsTab(s), "reservoirs"),
    Tab("points", "Points", lambda s: tabs.points.PointsTab(s), "points"),
    Tab("calendar", "Calendar", lambda s: tabs.calendar.CalendarTab(s)),
]


class Tabs(QTabWidget):
    """A tab is imported and built when it is first wanted, or while the window is idle."""

    def __init__(self, session: Session, welcome: Callable[[Session], Live]) -> None:
        super().__init__()
        self.session = session
        self.tabBar().setAccessibleName("Tabs")
        self.shown: list[Tab] = []
        self._welcome = Tab("welcome", "Welcome", welcome)
        self._tabs = {tab.key: tab for tab in (self._welcome, *TABS)}
        self._frames = {key: QWidget(self) for key in self._tabs}
        self._pages: dict[TabKey, Live] = {}
        for frame in self._frames.values():
            frame.hide()
        self.currentChanged.connect(self._arrived)
        session.changed.connect(self.refresh)
        session.tab_wanted.connect(self.show_tab)

    @property
    def current(self) -> Tab:
        return self.shown[self.currentIndex()]

    def page(self, key: TabKey | None = None) -> Live:
        """The current one by default."""
        key = key or self.current.key
        if key not in self._pages:
            self._pages[key] = self._tabs[key].page(self.session)
            column(self._pages[key], on=self._frames[key])
        return self._pages[key]

    def show_tab(self, key: TabKey) -> None:
        if self._tabs[key] in self.shown:
            self.page(key)
            self.setCurrentWidget(self._frames[key])
            self.page(key).take_focus()

    def follow_window(self) -> None:
        for page in self._pages.values():
            page.follow_window()

    def prepare_one(self) -> bool:
        """Readies a tab that has not been seen yet. Returns whether anything was left to do."""
        for tab in self.shown:
            if tab.key not in self._pages:
                self._frames[tab.key].resize(self.currentWidget().size())
                self.page(tab.key).catch_up()
                self._frames[tab.key].grab()  # lays it out and fills the style's caches
                return True
        return any(self._pages[tab.key].prepare() for tab in self.shown)

    def refresh(self) -> None:
        campaign = self.session.opened.campaign if self.session.opened else None
        if campaign:
            wanted = [tab for tab in TABS if campaign.uses(tab.system)]
        else:
            wanted = [self._welcome, *(tab for tab in TABS if not tab.needs_campaign)]
        if wanted == self.shown:
            return
        last = self.session.preferences.tab if campaign and campaign.active else None
        stay = next((tab for tab in wanted if tab.key == last), wanted[0])
        with QSignalBlocker(self):
            self.clear()
            self.shown = wanted
            self.page(stay.key)
            for tab in wanted:
                self.addTab(self._frames[tab.key], tab.title)
            self.setCurrentIndex(wanted.index(stay))
        self._size_by_current()

    def _size_by_current(self) -> None:
        """Qt would keep the window large enough for the tabs that are out of view."""
        for frame in self._frames.values():
            policy = (
                QSizePolicy.Policy.Preferred if frame is self.currentWidget() else QSizePolicy.Policy.Ignored
            )
            frame.setSizePolicy(policy, policy)

    def _arrived(self) -> None:
        self.page().show()
        self._size_by_current()
        if self.session.opened:
            self.session.preferences.tab = self.current.key
