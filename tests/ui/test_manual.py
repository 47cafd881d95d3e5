import re
from pathlib import Path

from PySide6.QtCore import QUrl

from resources_ui.dialogs.help import FOR_DEVELOPERS, Manual, pages

DOCS = Path(__file__).parents[2] / "docs"


def test_help_shows_every_page_that_is_not_for_developers(gm):
    assert set(pages()) == {each.name for each in DOCS.glob("*.md")} - FOR_DEVELOPERS
    manual = Manual(gm.session)
    titles = [manual.contents.item(at).text() for at in range(manual.contents.count())]
    assert ("Printing and recaps" in titles, "Architecture" in titles) == (True, False)
    assert all(re.match(r"# \w", text) for text in pages().values())
    manual.close()


def test_a_link_turns_to_its_page(gm):
    manual = Manual(gm.session)
    manual.page.anchorClicked.emit(QUrl("command-line.md#do"))
    manual.page.anchorClicked.emit(QUrl("architecture.md"))
    assert manual.contents.currentItem().text() == "The command line"
    assert "gm-tool-cli needs no screen" in manual.page.toPlainText()
    manual.close()
