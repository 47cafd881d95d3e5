"""What a typed line changes comes into view, and is briefly marked."""

import pytest

from gm_tool.model.records import Character
from gm_tool.play import setup
from resources_ui.widgets.spotlight import Spotlight


def marked_cards(gm):
    if gm.window.tabs.current.key == "points":
        rows = (gm.find("Fight").rowAt(mark.geometry().center().y()) for mark in gm.visible(Spotlight))
        return [gm.rows("Fight")[row][0].split(" · ")[0] for row in rows]
    return [mark.parentWidget().views[0].row.stat.title for mark in gm.visible(Spotlight)]


@pytest.mark.parametrize("tab", ["Party", "Points"])
def test_the_card_is_scrolled_to_and_marked_for_a_moment(gm, qtbot, tab):
    for name in "ABCDEFGHIJKLM":
        gm.session.act(setup.add_character, Character(name=name * 3))
    gm.tab(tab)
    gm.quick("mmm gains momentum")
    (mark,) = gm.visible(Spotlight)
    assert (marked_cards(gm), mark.visibleRegion().boundingRect()) == (["MMM"], mark.rect())
    qtbot.waitUntil(lambda: not gm.visible(Spotlight))


def test_the_mark_waits_for_an_overruling_and_is_not_for_clicks(gm):
    gm.tab("Points")
    gm.click("Gain Tension")
    gm.quick("karim mighty leap")
    assert marked_cards(gm) == []
    gm.click("Allow anyway")
    assert marked_cards(gm) == ["Karim"]


def test_the_board_marks_the_reservoir(gm):
    board = gm.tab("Reservoirs").board
    gm.quick("karim water +2")
    (mark,) = gm.visible(Spotlight)
    reservoir = board.shelves.at(board.indexAt(mark.geometry().center()))
    assert (reservoir.name, reservoir.owner) == ("Water", gm["Karim"].id)


def test_the_ledgers_turn_to_whoever_changed(gm):
    ledgers = gm.tab("Ledgers")
    gm.quick("karim finds a lamp")
    assert (ledgers.name.text(), len(gm.visible(Spotlight))) == ("Karim", 2)
