import re
from importlib.resources import files

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QTextBrowser

from gm_tool import VERSION
from gm_tool.wealth import pack
from resources_ui import keys, theme
from resources_ui.dialogs.forms import Dialog
from resources_ui.session import Session
from resources_ui.widgets.layouts import row
from resources_ui.widgets.messages import inform
from resources_ui.widgets.wings import wings

# Every other page in docs is shown, so a new one cannot be forgotten.
FOR_DEVELOPERS = {"architecture.md", "commands.md", "file-format.md", "packaging.md", "safety.md", "speed.md"}
_FIRST = ["phrases.md", "rules.md", "shortcuts.md", "guide.md"]

# The licence of Fate Core requires these exact words beside our copyright line.
NOTICE = (
    "This work is based on Fate Core System and Fate Accelerated Edition (found at "
    "http://www.faterpg.com/), products of Evil Hat Productions, LLC, developed, authored, and edited by "
    "Leonard Balsera, Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, Clark Valentine, Amanda "
    "Valentine, Fred Hicks, and Rob Donoghue, and licensed for our use under the Creative Commons "
    "Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/)."
)


def pages() -> dict[str, str]:
    """The text of each, by the name of its file."""
    docs = files("gm_tool_docs")
    names = {each.name for each in docs.iterdir() if each.name.endswith(".md")} - FOR_DEVELOPERS
    return {name: (docs / name).read_text(encoding="utf-8") for name in _FIRST + sorted(names - {*_FIRST})}


class Manual(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Manual, rules and shortcuts")
        self.setModal(False)
        self._pages = pages()
        self.contents, self.page = QListWidget(wings()), QTextBrowser(wings())
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._pages.values()])
        self.contents.setFixedWidth(theme.em(13))
        self.contents.setWordWrap(True)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.page.document().setDocumentMargin(16)
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        row(self.contents, self.page, on=self, grow=self.page, margin=8)
        self.contents.setCurrentRow(0)
        self.fit(theme.em(64), theme.em(40))

    def event(self, event: QEvent) -> bool:
        # A Mac's menu bar serves this window too, and would close the campaign.
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Close):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.close()
            return True
        return super().event(event)

    def _turn_to(self, at: int) -> None:
        self.page.setAccessibleName(self.contents.item(at).text())
        # The pictures are not installed.
        text = re.sub(r"!\[.*?\]\(.*?\)", "", list(self._pages.values())[at])
        self.page.setMarkdown(keys.named(text))

    def _follow(self, link: QUrl) -> None:
        if link.path() in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(link.path()))


def show_manual(session: Session) -> None:
    Manual(session).show()


def show_about(session: Session) -> None:
    copyright = "Copyright © 2027 The GM Tool authors. MIT licence."
    inform(session.window, "\n\n".join([f"GM Tool {VERSION}", copyright, NOTICE, pack.notice()]))
