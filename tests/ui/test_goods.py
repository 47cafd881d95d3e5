"""Giving, selling, loot and the Fate table, in the window."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRubberBand

from gm_tool.copying import replace
from gm_tool.model.records import Aspect, Belonging, Character, Loot, Purse, Reservoir
from gm_tool.play import planning, rulings, setup
from gm_tool.play.loot import prepare
from gm_tool.wealth.debts import debt_for
from resources_ui.widgets import card_row
from resources_ui.widgets.card_row import CardRowView
from resources_ui.widgets.dragging import Carried
from tests.ui.driver import LEFT

CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


def add(gm, record):
    gm.session.act(rulings.add, record)
    gm.settle()


@pytest.fixture
def six(gm):
    """Six players who all have aspects."""
    for name in ("Tariq", "Ragnhild", "Wen Shu"):
        gm.session.act(setup.add_character, Character(name=name, player="Ana"))
    for each in gm.campaign.party:
        for number in range(5):
            gm.session.act(rulings.add, Aspect(name=f"{each.name} {number}", owner=each.id, invokes=1))
    gm.settle()
    return gm


@pytest.fixture
def drag(gm, monkeypatch):
    """The desktop carries a real drag, so this does its part. Returns whether the target was framed."""

    def drag(name, target, at):
        started = []
        monkeypatch.setattr(card_row, "drag", lambda _, record, grip: started.append(Carried(record)))
        row = gm.find(name, CardRowView)
        QTest.mousePress(row, LEFT, pos=row.rect().center())
        QTest.mouseMove(row, QPoint(2, 2))
        QTest.mouseRelease(row, LEFT, pos=QPoint(2, 2))
        terms = Qt.DropAction.MoveAction, started[0], LEFT, PLAIN
        for event in (QDragEnterEvent(at, *terms), QDragMoveEvent(at, *terms)):
            QApplication.sendEvent(target, event)
        framed = bool(gm.visible(QRubberBand))
        QApplication.sendEvent(target, QDropEvent(QPointF(at), *terms))
        gm.settle()
        assert not gm.visible(QRubberBand, gm.window)
        return framed

    return drag


def last(gm):
    return gm.session.document.journal[-1].name


def test_giving_is_a_drag(gm, drag):
    people = gm.tab("Ledgers").people
    iris, karim = (people.visualRect(people.rows.index(row, 0)).center() for row in (0, 1))
    assert not drag("Fine horse", people.viewport(), iris)
    assert drag("Fine horse", people.viewport(), karim)
    assert last(gm) == "Iris gave Fine horse to Karim"

    add(gm, Belonging(name="Nail", owner=gm["Iris"].id, quantity=5))
    caption = gm.find("Party belongings", CardRowView)
    assert drag("Nail", caption.parentWidget(), caption.geometry().center())
    gm.press("2")
    gm.press("Return")
    assert last(gm) == "Iris gave Nail ×2 to the party"

    grid = gm.tab("Party").grid
    assert drag("Nail", grid, grid.cards[2].geometry().center())
    gm.press("Return")
    assert last(gm) == "The party gave Nail ×2 to Jasmine"
    assert "Party belongings" not in gm.text()


def test_a_sale_opens_on_the_first_offer_and_follows_the_level_until_the_gm_has_chosen(gm):
    gm.tab("Ledgers")
    gm.click("Fine horse")
    gm.choose("Sell")
    assert "Level 3 is equal to Iris’s 3." in gm.text()
    gm.fill({"Level of the goods": 4})
    assert (gm.find("In return").currentText(), gm.find("Amount").value()) == ("A new temporary purse", 4)
    gm.fill({"In return": "General", "Amount": 2, "Level of the goods": 1})
    gm.press("Return")
    assert last(gm) == "Iris sold Fine horse for 2 dice of General Resource"


def test_loot_is_kept_for_later_and_handed_out_with_real_dice(gm):
    gm.press("L", CTRL)
    gm.press("Return")
    assert "Put something in the loot." in gm.text()
    gm.fill({"Items": "crown (5), 2 gems", "Chest dice": 3, "Name": "Vault"}, "Hand out…")
    gm.click("Back", "Keep for later")
    gm.click("Vault; Crown, Gems ×2 and 3 chest dice")
    gm.choose("Hand out")
    gm.click("Type real dice")
    gm.fill({"Everyone: dice": "6 5 1"})
    gm.press("Return")
    assert last(gm) == "Handed out “Vault”: Crown and Gems ×2; 2 dice each from the chest"
    assert "Vault; " not in gm.text()
    assert "Gems ×2" in gm.text()


def test_a_death_offers_to_pass_goods_on(gm):
    gm.press("E", CTRL)
    gm.fill({"Status": "Dead"}, "Save")
    gm.press("Return")
    assert last(gm) == "Iris passed on Fine horse, Courtly clothes and Brass lantern to the party"


def test_a_newcomer_shares_the_partys_purses_unless_they_are_the_gms(gm):
    for name, gms_own, purses in (("Odo", False, 2), ("Wight", True, 1)):
        gm.menu("Add a character")
        gm.fill({"Name": name, "One of the GM": gms_own}, "Add")
        assert len(gm.campaign.purses_of(gm[name].id)) == purses


def test_a_used_up_hoard_leaves_the_cards_and_can_still_be_raised(gm):
    gm.session.act(rulings.amend, replace(gm.the(Purse, "Tomb Hoard"), level=0, used_up=True))
    for tab in ("Party", "Ledgers"):
        page = gm.tab(tab)
        assert "Tomb Hoard" not in gm.text(page)
    gm.click("1 used-up purse")
    gm.choose("Edit")
    gm.fill({"Level": 2}, "Save")
    assert "Tomb Hoard 2" in gm.text()


def test_six_players_cards_fit_with_their_aspects_loans_and_reserves(six):
    six.session.act(planning.save, debt_for(six.campaign, six.the(Aspect, "Usurious Loan")))
    grid = six.tab("Party").grid
    assert all(grid.parentWidget().rect().contains(card.geometry()) for card in grid.cards[:6])
    for wanted in (
        "“Usurious Loan” 1 of 1; Due in 28 days",
        "“Karim 0”",
        "and 2 more aspects",
        "Reserves 1 of 1",
    ):
        assert wanted in six.text()
    six.click("“Karim 0”")
    six.choose("Compel")
    assert last(six) == "Karim accepted a compel on Karim 0"


def test_a_plain_roll_keeps_its_invokes_short_and_its_dice_from_a_stray_esc(six):
    six.press("R", CTRL)
    six.press("2")
    six.type_dice("-1")
    assert len(six.front.panel.invokes.views) == 4  # the caption, and one row each for free, paid and lent
    six.click("+2 from a lent invoke")
    six.choose("Tariq 3")
    six.press("Escape")
    six.press("Return")
    six.fill({"Difficulty": 3})
    six.click("Settle the roll")
    assert last(six) == "Iris rolled +3 against 3: tie"
    assert six.the(Aspect, "Tariq 3").invokes == 0


def test_a_sale_a_roll_and_loot_are_each_a_line_and_enter(gm):
    gm.quick("iris sells her fine horse to the innkeeper")
    gm.press("Return")
    assert last(gm) == "Iris sold Fine horse for a free invoke on Merchant’s Daughter"
    assert "innkeeper" in gm.session.document.journal[-1].note
    gm.quick("karim rolls +2")
    gm.press("Return")
    assert last(gm).startswith("Karim rolled")
    gm.quick("gm rolls +2")
    assert last(gm).startswith("The GM rolled")
    gm.session.act(prepare, Loot(name="Vault", hoard="Gold", level=4))
    gm.quick("hand out vault")
    gm.press("Return")
    assert last(gm) == "Handed out “Vault”: Gold (level 4)"


def test_an_item_of_the_partys_runs_short_as_the_partys(gm):
    add(gm, Belonging(name="Candles", owner=None))
    gm.click("Candles")
    gm.choose("It runs short")
    gm.press("Return")
    assert gm.the(Reservoir, "Candles").owner is None


def test_a_long_list_of_the_partys_belongings_folds_and_stays_within_reach(gm):
    for number in range(12):
        gm.session.act(rulings.add, Belonging(name=f"Jar {number}", owner=None))
    gm.settle()
    gm.click("4 more")
    gm.choose("Jar 11")
    gm.choose("Give to")
    gm.press("Return")
    assert last(gm) == "The party gave Jar 11 to Iris"


def test_a_plain_roll_cannot_borrow_an_invoke_that_an_open_purchase_counts_on(gm):
    def offered():
        gm.quick("karim rolls +1")
        text = gm.text()
        gm.press("Return")
        return "Usurious Loan; 1 free, lent by Iris" in text

    assert offered()
    gm.quick("iris buys a sword")
    gm.type_dice("0")
    gm.click("+2 from Usurious Loan, free")
    assert not offered()
