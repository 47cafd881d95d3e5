from importlib.resources import files

from PySide6.QtWidgets import QTabWidget, QTextBrowser

from gm_tool import VERSION
from gm_tool.wealth import pack
from resources_ui import theme
from resources_ui.dialogs.forms import Dialog
from resources_ui.session import Session
from resources_ui.widgets.layouts import column
from resources_ui.widgets.messages import inform

PAGES = {
    "Phrases": "phrases.md",
    "Rules": "rules.md",
    "Shortcuts": "shortcuts.md",
    "Running an evening": "guide.md",
    "Journeys and plans": "journeys.md",
    "Markets": "markets.md",
    "Goods, loot and Fate rolls": "goods.md",
    "Fights": "fights.md",
    "The player window": "player-window.md",
    "Calendars": "calendars.md",
    "Your files": "recovery.md",
}

# The licence of Fate Core requires these exact words beside our copyright line.
NOTICE = (
    "This work is based on Fate Core System and Fate Accelerated Edition (found at "
    "http://www.faterpg.com/), products of Evil Hat Productions, LLC, developed, authored, and edited by "
    "Leonard Balsera, Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, Clark Valentine, Amanda "
    "Valentine, Fred Hicks, and Rob Donoghue, and licensed for our use under the Creative Commons "
    "Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/)."
)


def show_manual(session: Session) -> None:
    dialog = Dialog(session, "Rules and shortcuts")
    dialog.setModal(False)
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName("Pages")
    for title, name in PAGES.items():
        page = QTextBrowser()
        page.setAccessibleName(title)
        page.document().setDocumentMargin(16)
        page.setOpenLinks(False)
        page.setMarkdown((files("gm_tool_docs") / name).read_text(encoding="utf-8"))
        tabs.addTab(page, title)
    column(tabs, on=dialog, margin=8)
    dialog.fit(theme.em(52), theme.em(40))
    dialog.show()


def show_about(session: Session) -> None:
    copyright = "Copyright © 2027 The GM Tool authors. MIT licence."
    inform(session.window, "\n\n".join([f"GM Tool {VERSION}", copyright, NOTICE, pack.notice()]))
