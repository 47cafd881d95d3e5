"""What shows while no campaign is open: those played lately, and the ways to start one."""

from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon

from gm_tool.stats import Stat, tags
from gm_tool.storage.glance import Glance, glance_at
from resources_ui import keys, theme
from resources_ui.commands.buttons import button_for
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.shell.commands import DEMO, NEW, NEW_FROM, OPEN, SHOW_TAB
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import Act, CardRow, caption, quiet
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Label, shortened

_PITCH = "Track wealth, supplies and points at the table. It saves itself, and anything can be undone."


class WelcomePage(Live):
    needs_campaign = False

    def __init__(self, session: Session, files: CampaignFiles) -> None:
        super().__init__(session)
        self._files = files
        self._glances: dict[str, Glance] = {}
        self._readers: list[Thread] = []
        self._waiting = QTimer(self, interval=30)
        self._waiting.timeout.connect(self._show_recent)
        self.recent = Card(framed=True)
        self._from_old = button_for(session, NEW_FROM, "Start from an existing one…")
        costs = SHOW_TAB["cost_chart"]
        self._ways = holder(
            column(
                button_for(session, NEW, role="primary"),
                self._from_old,
                button_for(session, OPEN, "Open a campaign…"),
                button_for(session, DEMO, "Look around the demo"),
                button_for(session, costs, keys.named(f"Look up a cost ({costs.keys[0]})"), "link"),
                STRETCH,
                gap=10,
            )
        )
        icon, title = Label(), Label("GM Tool", "display")
        icon.setPixmap(QIcon(str(theme.asset("gm-tool.svg"))).pixmap(theme.em(3)))
        played = column(self.recent, STRETCH)
        heading = row(icon, title, grow=title, gap=12), Label(_PITCH, "muted", wrap=True)
        both = row(played, self._ways, grow=played, gap=20)
        self._page = holder(column(*heading, both, grow=both, margin=24, gap=14))
        centred = row(STRETCH, self._page, STRETCH)
        centred.setStretchFactor(self._page, 100)
        column(Scrolled(holder(centred)), on=self)

    def refresh(self) -> None:
        self._page.setMaximumWidth(theme.em(60))
        self._ways.setFixedWidth(theme.em(17))
        if not self.session.opened and not self._waiting.isActive():
            # A thread each, since a drive that has gone away can take minutes to say so.
            self._readers = [
                Thread(target=_glance_into, args=(self._glances, name), daemon=True)
                for name in self.session.preferences.recent
            ]
            for reader in self._readers:
                reader.start()
            self._waiting.start()
        self._show_recent()

    def _show_recent(self) -> None:
        if not any(reader.is_alive() for reader in self._readers):
            self._waiting.stop()
        rows = [self._recent_row(name) for name in self.session.preferences.recent]
        nothing = quiet("None yet. Start one, or look around the demo.")
        self.recent.show_rows([caption("Recent campaigns"), *(rows or [nothing])])
        self._from_old.setVisible(bool(rows))

    def _recent_row(self, name: str) -> CardRow:
        path = Path(name)
        seen = self._glances.get(name, Glance(path.stem))
        where = str(path).replace(str(Path.home()), "~", 1)
        when = " · ".join(
            filter(None, [seen.date, f"last played {_day(seen.played)}" if seen.played else ""])
        )
        trouble = tags((seen.missing, "Not found", "warn"), (not seen.readable, "Cannot be read", "bad"))
        detail = "\n".join(filter(None, [when, where if len(where) <= 80 else f"…{where[-79:]}"]))
        forget = Act("Forget", partial(self._forget, name), f"Forget {seen.name}", role="link")
        # Opening one that is gone or damaged offers its newest backup.
        return CardRow(
            Stat(shortened(seen.name, 60), detail=detail, tags=trouble),
            (forget,) if trouble else (),
            "link",
            lambda _: [("Open", partial(self._files.open, path))],
        )

    def _forget(self, name: str) -> None:
        self.session.preferences.forget(name)
        self._show_recent()


def _glance_into(glances: dict[str, Glance], name: str) -> None:
    glances[name] = glance_at(Path(name))


def _day(moment: datetime) -> str:
    ago = (datetime.now().astimezone().date() - moment.date()).days
    return {0: "today", 1: "yesterday"}.get(ago, f"{moment.day} {moment:%B %Y}")
