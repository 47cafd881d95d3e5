"""The player window, through the real widgets."""

import gc
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from gm_tool.model.records import Amounts, Aspect, Belonging, Cost
from gm_tool.views.handout import Handout
from gm_tool.wealth import chart
from gm_tool.wealth.events import ChangedChart
from resources_ui import theme
from resources_ui.shell.player_window.part import Part
from resources_ui.widgets import painting
from tests.game import Game
from tests.ui.driver import orphans

NAMES = ["Bartholomew Featherstonehaugh the Younger", "山田太郎", "مريم الصباح", "Лизавета", "<b>Q</b> & A"]
NAMES += ["Iris", "Karim", "Jasmine", "Tariq", "Moussa", "Hope", "Will"]


class Frames(QObject):
    """Every description that a part has had when it was painted."""

    def __init__(self, players):
        super().__init__(players)
        self.seen = []
        for part in players.findChildren(Part):
            part.installEventFilter(self)

    def eventFilter(self, part, event):
        if event.type() == QEvent.Type.Paint:
            self.seen.append(f"{part.accessibleName()}: {part.accessibleDescription()}")
        return False

    @property
    def dice(self):
        return [each for each in self.seen if each.startswith("Dice")]


def seat(gm, names=("Iris", "Karim")):
    game = Game(starting_level=3)
    for name in names:
        game.join(name, limits=Amounts(stamina=3, mana=4, momentum=3))
        game.stock(name, "Water", 5)
    game.share("Hoard", 2)
    gm.session.show(game)
    gm.menu("Player window")
    return game


def shown(gm, name):
    gm.settle()
    parts = gm.visible(Part, gm.window.players)
    return " ".join(each.accessibleDescription() for each in parts if each.accessibleName().startswith(name))


def purchase(gm, tick):
    gm.quick("iris buy sword")
    gm.fill({"Secret": True} if tick else {})
    gm.type_dice("+ + + +")
    return "Buy"


def basket(gm, tick):
    gm.quick("iris buy sword")
    gm.fill({"Secret": True} if tick else {})
    gm.click("For everyone…", "Roll the rest")
    return "Settle"


def advantage(gm, tick):
    gm.menu("Create an advantage")
    gm.fill({"Or build on": "Hoard"} | ({"Secret": True} if tick else {}))
    gm.type_dice("+ + + +")
    return "Settle the roll"


def plain(gm, tick):
    gm.menu("Roll the Fate dice")
    gm.fill({"Roll in secret": True} if tick else {})
    gm.type_dice("+ + + +")
    return "Settle the roll"


def upkeep(gm, tick):
    gm.quick("next month")
    gm.fill({"Roll in secret": True} if tick else {})
    gm.fill({"Iris: dice": "+ + + +", "Karim: dice": "4"})
    return "Go on"


def bill(gm, tick):
    gm.session.document.plan("Rent", 1, "Iris", kind="bill", level=3)
    gm.quick("+1 day")
    gm.fill({"Roll in secret": True} if tick else {})
    gm.type_dice("+ + + +")
    return "Pay"


def chest(gm, tick):
    gm.menu("Treasure chest")
    gm.fill({"Roll in secret": True} if tick else {}, "Roll")


def portion(gm, tick):
    gm.quick("iris water")


def gms_roll(gm, tick):
    gm.quick("gm rolls +2")


IN_A_FORM = {
    purchase: "Iris tries for Sword",
    basket: "Karim tries for Sword",
    advantage: "Iris rolls for “Hoard”",
    plain: "Iris rolls the Fate dice",
    upkeep: "Karim rolls upkeep of Hoard",
    bill: "Iris has to pay Rent",
    chest: "Iris and Karim looted",
}
ROLLS = IN_A_FORM | {portion: "Iris used Water", gms_roll: "The GM rolled"}


@pytest.mark.parametrize("roll", ROLLS)
def test_a_public_roll_is_shown_in_hand_and_stays_once_settled(gm, roll):
    seat(gm)
    ending = roll(gm, False)
    assert ROLLS[roll] in shown(gm, "Dice")
    if ending:
        gm.click(ending)
        assert shown(gm, "Dice")
        assert ROLLS[roll] not in shown(gm, "Dice")
    gm.menu("Undo")
    assert shown(gm, "Dice") == ""


@pytest.mark.parametrize(
    ("roll", "how"), [*((each, "key") for each in ROLLS), *((each, "tick") for each in IN_A_FORM)]
)
def test_a_roll_made_secret_beforehand_is_in_no_frame_and_no_handout(gm, roll, how):
    game = seat(gm)
    frames, news = Frames(gm.window.players), shown(gm, "Just now")
    if how == "key":
        gm.press("F7")
        assert "Next roll is secret" in gm.text()
    if ending := roll(gm, how == "tick"):
        gm.click(ending)
    assert any(event.told().dice for event in game.journal[-1].events)
    assert frames.dice == []
    assert "Sword" not in repr(Handout(game.campaign).sheets)
    assert not [told for told in Handout(game.campaign, game.journal).history(None) if told.row.dice]
    assert roll is bill or shown(gm, "Just now") == news
    gm.quick("karim water")
    assert "Karim used Water" in frames.dice[-1]


def test_a_secret_roll_that_is_discarded_stays_secret(gm):
    game = seat(gm)
    frames = Frames(gm.window.players)
    plain(gm, True)
    gm.click("Cancel", "Discard the roll")
    assert (frames.dice, game.campaign.remark_on(game.journal[-1].id).secret) == ([], True)


def test_cancelling_takes_back_the_tick(gm):
    gm.menu("Roll the Fate dice")
    gm.fill({"Roll in secret": True}, "Cancel")
    assert "Next roll is secret" not in gm.text()


def test_settling_earlier_dice_does_not_use_up_the_secret(gm):
    seat(gm)
    ending = purchase(gm, False)
    gm.press("F7")
    gm.click(ending)
    gm.quick("karim water")
    assert "Iris bought Sword" in shown(gm, "Dice")


def test_the_dice_follow_the_table(gm):
    game = seat(gm)
    game.add(Aspect(name="Dark Pact", owner=game["Iris"].id, invokes=1, secret=True))
    purchase(gm, False)
    gm.click("+2 from Dark Pact")
    assert "+2 from an aspect" in shown(gm, "Dice")
    assert "Pact" not in gm.text(gm.window.players)
    gm.quick("karim water")
    assert "Karim used Water" in shown(gm, "Dice")
    for name in ("Karim", "Iris"):
        gm.session.select(game[name].id)
    assert "Iris tries for Sword" in shown(gm, "Dice")


def test_one_key_blanks_it_from_either_window_and_from_a_dialog(gm):
    seat(gm)
    players = gm.window.players
    gm.press("F9")
    assert gm.visible(Part, players) == []
    assert players.grab().toImage().pixelColor(40, 200).name() == "#000000"
    gm.menu("Roll the Fate dice")
    gm.press("F9")
    assert "Water 5" in shown(gm, "Iris")
    gm.dismiss()
    players.activateWindow()
    QApplication.processEvents()
    QTest.keyClick(players, Qt.Key.Key_F9)
    assert shown(gm, "") == ""


def test_the_market_gives_way_to_a_roll_and_turns_its_pages(gm):
    game = seat(gm)
    gm.press("F8")
    assert "Sword, level 3, difficulty 2" in shown(gm, "On sale here")
    ending = purchase(gm, False)
    assert shown(gm, "On sale here") == ""
    for _ in range(2):
        gm.press("F8")
    assert shown(gm, "On sale here")
    gm.click(ending)
    plain(gm, False)
    assert (bool(shown(gm, "Dice")), shown(gm, "On sale here")) == (True, "")
    gm.dismiss()
    costs = [Cost(name=f"Ware {number}", level=number % 7, hidden=number == 5) for number in range(200)]
    game.do(chart.change_chart, ChangedChart("imported"), put=costs)
    pages = set()
    for _ in range(30):
        pages.add(shown(gm, "On sale here"))
        QTest.keyClick(gm.window.players, Qt.Key.Key_PageDown)
    assert len(pages) > 1
    assert [cost.name for cost in costs if f"{cost.name}," not in repr(pages)] == ["Ware 5"]


@pytest.mark.parametrize("count", [1, 3, 6, 8, 12])
def test_nothing_is_clipped_or_overlaps(gm, count, monkeypatch):
    written, write = set(), painting.write
    monkeypatch.setattr(
        painting, "write", lambda *args, **named: written.add(named.get("text")) or write(*args, **named)
    )
    game, players = seat(gm, NAMES[:count]), gm.window.players
    game.add(Belonging(name="Long " * 12, owner=None))
    game.plan("Plan " * 12, 3)
    for phrase in (
        "tension +1",
        "all water",
        "chest 15",
        "gm rolls +2 against 3",
        "show the players the market",
    ):
        gm.quick(phrase)
        for size in ((1280, 720), (1366, 768), (1920, 1080)):
            players.resize(*size)
            gm.settle()
            players.grab()
            parts = gm.visible(Part, players)
            assert all(part.accessibleName() and part.boxes for part in parts)
            assert players.height() - max(part.geometry().bottom() for part in parts) < players.height() / 20
            for whole, boxes in [
                (players, [part.geometry() for part in parts]),
                *((part, part.boxes) for part in parts),
            ]:
                assert all(map(whole.rect().contains, boxes))
                assert not [pair for pair in combinations(boxes, 2) if pair[0].intersects(pair[1])]
    assert "Water" in written
    assert count > 8 or not [text for text in written if text and text.endswith(" more")]


def test_it_follows_light_and_dark(gm):
    seat(gm)
    for scheme in ("Dark", "Light"):
        gm.menu(f"Theme: {scheme}")
        card = gm.visible(Part, gm.window.players)[-1]
        assert card.grab().toImage().pixelColor(3, card.height() // 2) == theme.colour("surface")


def test_it_is_a_window_of_its_own_that_goes_with_the_program(start):
    gm = start(demo=True)
    gm.menu("Player window")
    players = gm.window.players
    gc.collect()
    assert (players.parent(), orphans()) == (None, [])
    gm.menu("Close campaign")
    assert (players.isVisible(), shown(gm, "")) == (True, "")
    gm.window.close()
    assert not players.isVisible()
    gm.session.deleteLater()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(players)
