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


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]:
        for name, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if part else [""]
            assert part in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], (
                page.name
            )


def test_the_guide_s_journey_market_and_fight_can_be_played_on_the_demo(gm):
    lines = re.findall(r"(?m)^\| `([^`]+)` \|", (DOCS / "guide.md").read_text(encoding="utf-8"))
    idle = []
    for line in lines:
        before = gm.campaign
        gm.quick(line)
        if line == "iris buys a sword":
            gm.type_dice("+ + + +")
            gm.press("Return")
        idle += [line] * (gm.campaign == before)
        assert gm.front is gm.window, line
    assert idle == ["will the water last 5 days", "who can afford a racing camel"]
    assert (gm.campaign.scene.place, len(lines), list(gm.campaign.enemies)) == ("Qasr Dune", 19, [])
