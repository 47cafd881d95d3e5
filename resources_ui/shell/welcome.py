from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit

from gm_tool.stats import Stat
from resources_ui import theme
from resources_ui.commands.buttons import button_for
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.shell.commands import DEMO, NEW, OPEN
from resources_ui.tabs.cost_chart.browser import ChartBrowser
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import CardRow, caption
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import MARGIN, Panel, Scrolled, column, row
from resources_ui.widgets.text import Label, shortened


class WelcomePage(Live):
    needs_campaign = False

    def __init__(self, session: Session, files: CampaignFiles) -> None:
        super().__init__(session)
        self._files = files
        self.recent, self.browser, self._panel = Card(), ChartBrowser(session), Panel()
        icon, title = Label(), Label("GM Tool", "display")
        icon.setPixmap(QIcon(str(theme.asset("gm-tool.svg"))).pixmap(theme.em(3)))
        pitch = "Track wealth, supplies and points at the table. It saves itself, and anything can be undone."
        recent = Scrolled(self.recent)
        column(
            row(icon, title, grow=title, gap=12),
            Label(pitch, "muted", wrap=True),
            button_for(session, NEW, role="primary"),
            button_for(session, OPEN, "Open a campaign…"),
            button_for(session, DEMO, "Look around the demo"),
            recent,
            on=self._panel,
            grow=recent,
            margin=24,
            gap=12,
        )
        row(self._panel, self.browser, on=self, grow=self.browser, margin=MARGIN, gap=MARGIN)

    def refresh(self) -> None:
        self._panel.setFixedWidth(theme.em(24))
        rows = [self._recent_row(Path(name)) for name in self.session.preferences.recent]
        self.recent.show_rows([caption("Recent"), *rows] if rows else [])

    def search_field(self) -> QLineEdit:
        return self.browser.search

    def _recent_row(self, path: Path) -> CardRow:
        stat = Stat(path.stem, detail=shortened(str(path.parent), 50))
        return CardRow(stat, style="link", offers=lambda _: [("Open", partial(self._files.open, path))])
