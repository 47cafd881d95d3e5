from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabWidget, QWidget

from gm_tool.model.records import System
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.tabs.live import Live
from resources_ui.widgets.layouts import column


class Tab(NamedTuple):
    module: str
    widget: str
    system: System | None = None


TABS = {
    "Welcome": Tab("shell.welcome", "WelcomePage"),
    "Party": Tab("tabs.party.tab", "PartyTab"),
    "Cost Chart": Tab("tabs.cost_chart.tab", "CostChartTab", "wealth"),
    "Ledgers": Tab("tabs.ledgers.tab", "LedgersTab"),
    "Reservoirs": Tab("tabs.reservoirs.tab", "ReservoirsTab", "reservoirs"),
    "Points": Tab("tabs.points.tab", "PointsTab", "points"),
}


class Tabs(QTabWidget):
    """A tab is imported and built when it is first wanted, or while the window is idle."""

    def __init__(self, session: Session, files: CampaignFiles) -> None:
        super().__init__()
        self.session, self._files = session, files
        self.tabBar().setAccessibleName("Tabs")
        self._frames = {name: QWidget(self) for name in TABS}
        self._pages: dict[str, Live] = {}
        for frame in self._frames.values():
            frame.hide()
        self.currentChanged.connect(self._arrived)
        session.changed.connect(self.refresh)
        session.show_tab.connect(self.show_tab)

    @property
    def names(self) -> list[str]:
        return [self.tabText(index) for index in range(self.count())]

    @property
    def current(self) -> str:
        return self.tabText(self.currentIndex())

    def page(self, name: str) -> Live:
        if name not in self._pages:
            make = getattr(import_module(f"resources_ui.{TABS[name].module}"), TABS[name].widget)
            self._pages[name] = make(self.session, self._files) if name == "Welcome" else make(self.session)
            column(self._pages[name], on=self._frames[name])
        return self._pages[name]

    def show_tab(self, name: str) -> None:
        if name in self.names:
            self.page(name)
            self.setCurrentIndex(self.names.index(name))

    def prepare_one(self) -> bool:
        """Readies a tab that has not been seen yet. Returns whether anything was left to do."""
        for name in self.names:
            if name not in self._pages:
                self._frames[name].resize(self.currentWidget().size())
                self.page(name).catch_up()
                self._frames[name].grab()  # lays it out and fills the style's caches
                return True
        return any(self._pages[name].prepare() for name in self.names)

    def refresh(self) -> None:
        wanted = ["Welcome", "Cost Chart"]
        if document := self.session.opened:
            wanted = [
                name for name, tab in TABS.items() if name != "Welcome" and document.campaign.uses(tab.system)
            ]
        if wanted == self.names:
            return
        stay = (
            self.session.preferences.tab if document and self.session.preferences.tab in wanted else wanted[0]
        )
        if document and not document.campaign.active:
            stay = wanted[0]
        with QSignalBlocker(self):
            self.clear()
            self.page(stay)
            for name in wanted:
                self.addTab(self._frames[name], name)
            self.setCurrentIndex(wanted.index(stay))

    def _arrived(self) -> None:
        self.page(self.current).show()
        if self.session.opened:
            self.session.preferences.tab = self.current
