from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon

from gm_tool.stats import Stat
from resources_ui import theme
from resources_ui.dialogs.campaign import new_campaign
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.tabs.cost_chart.browser import ChartBrowser
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import CardRow, caption
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import MARGIN, Panel, Scrolled, column, row
from resources_ui.widgets.text import Button, Label, shortened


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
            Button("New campaign…", partial(new_campaign, session, files.start), "primary"),
            Button("Open a campaign…", files.pick),
            Button("Look around the demo", partial(session.attempt, files.open_demo)),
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

    def find_text(self) -> None:
        self.browser.search.setFocus()

    def _recent_row(self, path: Path) -> CardRow:
        stat = Stat(path.stem, detail=shortened(str(path.parent), 50))
        return CardRow(stat, style="link", commands=lambda _: [("Open", partial(self._files.open, path))])
