"""Journeys, plans and the Calendar tab, through the real widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_tool.copying import replace
from gm_tool.model.draft import Draft
from gm_tool.model.noted import Noted
from gm_tool.model.records import Aspect, Character, Daily, Plan, Purse, Reservoir
from gm_tool.play import planning, rulings, setup
from gm_tool.reservoirs.daily import row_of
from gm_tool.reservoirs.rows import use_daily
from tests.game import Faces
from tests.ui.driver import LEFT


@pytest.fixture
def desert(gm):
    gm.quick("refill water to 4")
    gm.quick("water daily")
    gm.tab("Reservoirs").board.go_to(1, 0)
    gm.entries, gm.start = len(gm.session.document.journal), gm.campaign.today
    return gm


def water(gm):
    return [each.dice for each in row_of(gm.campaign, "Water")]


def gone(gm):
    """Days and entries."""
    return gm.campaign.today - gm.start, len(gm.session.document.journal) - gm.entries


def test_travel_shows_only_once_something_is_used_daily(gm):
    gm.session.act(use_daily, "Camel fodder", None)
    board = gm.tab("Reservoirs").board
    assert "Travel" not in gm.text()
    board.go_to(1, 0)
    assert "Will the Water last 7 days?" in gm.text()
    gm.click("Use daily")
    assert gm.rows("Reservoirs")[1][:2] == ["Water · daily", "3 dice · 34%"]
    assert "Travel" in gm.text()


def test_twelve_days_take_three_inputs_and_are_one_step(desert):
    desert.session.rng = Faces([6])
    desert.click("Days of travel")
    QTest.keyClicks(desert.window.focusWidget(), "12")
    desert.press("Return")
    assert (desert.front, gone(desert)) == (desert.window, (12, 1))


def test_running_dry_offers_to_share_out_and_esc_loses_no_dice(desert):
    desert.session.rng = Faces([6, 1, 6] * 4 + [6])
    desert.click("Travel")
    assert "Karim has run out of Water" in desert.text()
    assert "4 of 7 days gone" in desert.text()
    desert.press("Escape")
    desert.press("Return")
    desert.click("Share out Water")
    assert (water(desert), gone(desert)) == ([3, 2, 3], (7, 1))


def test_a_day_of_real_dice_is_one_grid(desert):
    desert.session.act(setup.change_settings, replace(desert.campaign.settings, real_dice=True))
    desert.session.rng = Faces([1])
    desert.click("Travel", "Iris lost Water", "Roll for Jasmine")
    desert.press("Return")
    desert.press("Return")
    desert.click("Karim lost Water", "Stop after this day")
    assert (water(desert), gone(desert)[0]) == ([3, 3, 1], 3)

    desert.click("Travel", "Iris lost Water", "Cancel", "Discard the rolls")
    assert (water(desert), desert.status) == ([3, 3, 1], "Discarded the dice of a skip; no time passed")


def test_upkeep_is_one_table_whose_typed_dice_stand(gm):
    gm.session.rng = Faces([1])
    gm.click("Next month")
    gm.fill({"Iris: dice": "nonsense"})
    gm.press("Return")
    assert "Type the total" in gm.text()
    gm.fill({"Iris: dice": "+2", "Karim: dice": "0"})
    gm.click("Invoke for Iris", "+2 from Another aspect", "Roll the rest")
    level, fate_points = gm.the(Purse, "Tomb Hoard").level, gm["Iris"].fate_points
    gm.press("Return")
    rolls = [
        event.told().dice for event in gm.session.document.journal[-1].events if event.topic() == "upkeep"
    ]
    assert rolls == ["total +2", "total 0", "+ + + +"]
    assert (gm.the(Purse, "Tomb Hoard").level, gm["Iris"].fate_points) == (level - 1, fate_points - 1)


def test_a_loan_offers_its_debt_which_falls_due(gm):
    gm.session.act(rulings.remove, gm.the(Purse, "Tomb Hoard"))
    gm.quick("iris buy townhouse")
    gm.type_dice("+2")
    gm.fill({"A debt of level 4": True, "Lender": "Old Marek"}, "Buy")
    gm.session.act(rulings.amend, replace(gm.the(Plan, "Repayment of Usurious Loan"), level=3))
    gm.tab("Ledgers")
    assert "owed to Old Marek" in gm.text()
    gm.quick("40 days pass")
    gm.type_dice("0")
    gm.click("+2 from Another aspect")
    gm.press("Return")
    assert gm.status.endswith("Paid Repayment of Usurious Loan")
    assert not gm.campaign.table(Aspect)


def test_a_bill_beyond_everyone_needs_the_gms_word(gm):
    gm.session.act(planning.save, Plan(name="Ransom", kind="bill", level=9, due=gm.campaign.today + 1))
    gm.click("+1 day", "Leave unpaid")
    assert gm.status.endswith("Not paid: Ransom")
    gm.click("Undo", "+1 day", "Roll")
    assert "out of reach" in gm.text()
    gm.click("Allow anyway", "Pay")
    assert "out of reach" in gm.session.document.journal[-1].events[0].overruled


def test_a_die_is_handed_over_by_dragging_or_by_key(desert):
    board = desert.find("Reservoirs")
    shelves, copy = board.shelves, Qt.DropAction.CopyAction
    die = shelves.mimeData([shelves.index(1, 1)])
    targets = [(1, 0), (1, 1), (0, 2), (1, 2)]
    assert [shelves.dropMimeData(die, copy, -1, -1, shelves.index(*at)) for at in targets] == [False] * 3 + [
        True
    ]
    desert.settle()
    board.go_to(1, 3)
    board.setFocus()
    desert.press("H")
    desert.press("Return")
    assert water(desert) == [4, 5, 3]


def test_six_characters_and_the_party_fit(desert):
    desert.session.act(rulings.amend, replace(desert["The Glass Warden"], retired=True))
    for name in ("Tariq", "Moussa", "Hope"):
        desert.session.act(setup.add_character, Character(name=name))
    desert.settle()
    board = desert.find("Reservoirs")
    assert (len(board.shelves.owners), board.horizontalScrollBar().maximum(), desert.window.width()) == (
        7,
        0,
        1366,
    )


def test_a_day_is_clicked_to_plan_something_or_to_pass_time_to_it(gm):
    grid, today = gm.tab("Calendar").grid, gm.campaign.today
    cells = (grid.rows.index(week, column) for week in range(len(grid.rows.things)) for column in range(7))
    cell = next(each for each in cells if grid.at(each) and grid.at(each).day == today + 4)
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(cell).center())
    gm.click("Plan something…")
    gm.fill({"Name": "Sandstorm", "GM notes": "Roll to keep the trail"}, "Plan it")
    assert "Sandstorm" in cell.data()
    assert "in 4 days" in gm.rows("Plans")[0][0]
    gm.click("Pass time to it")
    assert "Roll to keep the trail" in gm.text()
    gm.press("Return")
    assert (gm.campaign.today, "Sandstorm" in cell.data()) == (today + 4, True)
    assert "Sandstorm" not in str(gm.rows("Plans"))


def test_the_printed_month_and_the_player_window_keep_secrets(desert):
    desert.quick("remind in 3 days the caravan leaves")
    desert.quick("secretly remind in 3 days sandstorm")
    desert.tab("Calendar")
    desert.click("Print the month…")

    def printed():
        return " ".join(text for *_, text in desert.front.preview.printout.pages[0].texts)

    assert ("caravan" in printed(), "Sandstorm" in printed()) == (True, False)
    desert.click("Include secrets")
    assert "Sandstorm" in printed()
    desert.dismiss()
    desert.menu("Player window")
    players = desert.text(desert.window.players)
    assert ("caravan" in players, "Sandstorm" in players) == (True, False)


def test_travel_fits_the_window_with_the_largest_text(desert):
    try:
        desert.session.preferences.text_size = 150
        desert.window.take_up_look()
        desert.settle()
        assert desert.window.tabs.page().minimumSizeHint().width() <= 1366
    finally:
        desert.session.preferences.text_size = 100
        desert.window.take_up_look()


def test_a_day_of_real_dice_takes_faces_and_enter_goes_from_die_to_die(desert):
    desert.session.act(setup.change_settings, replace(desert.campaign.settings, real_dice=True))
    desert.session.rng = Faces([6])
    desert.click("Travel")

    def type_in(*faces):
        for face in faces:
            desert.front.focusWidget().selectAll()
            QTest.keyClicks(desert.front.focusWidget(), face)
            desert.press("Return")

    type_in("9")
    assert "a d6 cannot show 9" in desert.text()
    type_in("2", "", "5")
    assert "1 of 7 days gone" in desert.text()
    type_in("1")
    desert.click("Roll for Iris", "Roll them all")
    events = desert.session.document.journal[-1].events
    assert [
        each.told().working.split(" (")[0] for each in events if each.told().working.startswith("Water")
    ] == [
        "Water: 2 1 6 6 6 6 6",
        "Water: kept 6 6 6 6 6 6",
        "Water: 5 6 6 6 6 6 6",
    ]
    assert water(desert) == [2, 4, 4]


@pytest.mark.parametrize("setting_out", [("Travel",), ("+1 week",), ("Days of travel", "Return")])
def test_one_enter_too_many_at_the_last_halt_passes_no_more_time(desert, setting_out):
    desert.quick("remind in 2 days an ambush")
    desert.session.rng = Faces([6])
    desert.click(setting_out[0])
    for key in setting_out[1:]:
        desert.press(key)
    assert "So far" not in desert.text()
    desert.press("Return")
    desert.press("Return")
    assert gone(desert)[0] == 7


def test_everyone_is_refilled_in_two_clicks_and_whoever_has_none_is_pointed_out(desert):
    desert.session.act(setup.add_character, Character(name="Tariq"))
    desert.find("Reservoirs").go_to(1, 0)
    assert "Tariq has none, and is not counted" in desert.text()
    assert "Iris refilled Water" in desert.text()
    desert.click("Refill everyone")
    desert.choose("To 6 dice")
    assert water(desert) == [6, 6, 6]
    desert.click("Refill everyone")
    desert.choose("Other…")
    desert.fill({"Also for Tariq": True}, "Refill")
    assert (water(desert), "not counted" in desert.text()) == ([6] * 4, False)
    assert row_of(desert.campaign, "Water")[-1].daily


def test_the_week_button_follows_the_calendar(gm):
    settings, start = gm.campaign.settings, gm.campaign.today
    draft = Draft(gm.campaign)
    draft.put(replace(settings, calendar=replace(settings.calendar, weekdays=tuple("ABCDE"))))
    draft.tell(Noted("Five days to the week"))
    gm.session.commit(draft)
    gm.click("+1 week")
    assert gm.campaign.today == start + 5


def test_a_face_that_cannot_be_read_neither_shortens_the_skip_nor_traps_the_gm(desert):
    desert.session.act(setup.change_settings, replace(desert.campaign.settings, real_dice=True))
    desert.click("Travel")
    desert.fill({"Face of Iris": "x"}, "Stop after this day")
    assert "0 of 7 days gone" in desert.text()
    desert.click("Cancel", "Discard the rolls")
    assert (desert.front, gone(desert)) == (desert.window, (0, 1))


def test_the_grid_of_real_dice_widens_for_many_supplies(desert):
    desert.session.act(setup.change_settings, replace(desert.campaign.settings, real_dice=True))
    for name in ("Food", "Salt", "Oil"):
        desert.session.act(rulings.add, Reservoir(name=name, owner=desert["Iris"].id, dice=3, daily=Daily()))
    desert.click("Travel")
    last = desert.find("Roll for Iris")
    assert last.mapTo(desert.front, last.rect().topRight()).x() < desert.front.width()
