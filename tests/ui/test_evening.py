"""Whole scenes of play, through the real widgets."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_tool.model.records import Aspect, Belonging, Cost, Penalty, Purse, Reservoir, Stunt
from gm_tool.views.sheet import standing
from tests.ui.driver import LEFT
from tests.ui.pdf import text_of


def test_an_evening_of_wealth(start, home, tmp_path):
    gm = start()
    gm.new_campaign(
        "Salt & Ash", ["Karim", "Iris"], **{"Starting level": 3, "Reservoirs": False, "Points": False}
    )
    assert gm.tabs == ["Party", "Cost Chart", "Ledgers", "Calendar"]
    assert (home / "documents" / "GM Tool" / "Salt & Ash.json").exists()

    gm.tab("Cost Chart")
    gm.fill({"Search costs": "swrod"})
    assert gm.rows("Costs") == [["Sword", "Arms and armour", "3", "2", "Roll · 19% success"]]
    gm.type_dice("+ - + -")
    assert "Drops to level 2 until Month 2, day 1" in gm.text()
    gm.click("Buy anyway")
    assert standing(gm.campaign, gm["Iris"]) == "Resources 2 of 3"
    gm.click("Next month")
    assert standing(gm.campaign, gm["Iris"]) == "Resources 3"
    assert gm.window.close()

    gm = start()
    assert (gm.window.windowTitle(), gm.window.tabs.current.title) == ("Salt & Ash – GM Tool", "Cost Chart")
    gm.press("Z", Qt.KeyboardModifier.ControlModifier)
    assert gm.status.startswith("Undid: 30 days passed")
    gm.tab("Ledgers")
    assert "↓ Down a level until Month 2, day 1 (cause: Sword)" in gm.text()
    gm.click("Print ledger…", "Export PDF…")
    gm.pick_file(tmp_path / "iris")
    printed = text_of(tmp_path / "iris.pdf")
    assert all(
        words in printed
        for words in ("Iris", "Level 3 in full", "Bought Sword on a failure", "dice 0, +1 = 1", "page 1 of 1")
    )
    assert "Karim" not in printed


def use(gm, row, column):
    board = gm.find("Reservoirs")
    QTest.mouseClick(board.viewport(), LEFT, pos=board.button_box(board.model().index(row, column)).center())
    gm.settle()


def test_a_desert_crossing_and_a_fight(start):
    gm = start()
    gm.new_campaign("Yampi", ["Iris", "Karim", "Jasmine"], Wealth=False)
    gm.click("Mark absent: Jasmine")
    gm.tab("Reservoirs")
    gm.click("Create reservoir…", "Type real dice")
    gm.fill({"Name": "Water", "Iris: dice": "3 kept", "Karim: dice": "6 1 1"}, "Apply")
    assert gm.rows("Reservoirs")[1] == ["Water", "3 dice", "1 die", ""]

    gm.menu("Campaign settings")
    gm.fill({"We roll real dice": True}, "Save")
    use(gm, 1, 0)
    gm.fill({"Iris: dice": "kept", "Karim: dice": "lost"}, "Apply")
    assert "Karim’s Water ran dry" in gm.status
    assert "Iris: 1 kept; Karim: 1 lost" in gm.text()
    use(gm, 0, 2)
    gm.fill({"Risk": 4, "Karim: dice": "5 2 1", "Karim: re-rolls": "4 3"}, "Apply")
    assert "Risk 4 is more than the 3 dice held" in gm.text()
    gm.click("Allow anyway")
    assert gm.rows("Reservoirs")[0] == ["General Resource", "3 dice", "2 dice", "3 dice"]
    gm.click("Treasure chest…")
    gm.fill({"Items": "Dagger, Map", "Everyone: dice": "3 kept"}, "Apply")
    assert gm.rows("Reservoirs")[0] == ["General Resource", "6 dice", "5 dice", "3 dice"]

    gm.tab("Points")
    gm.click_in_fight("Iris")
    gm.press("Return")
    gm.choose("Add a feature for Iris")
    gm.fill({"Name": "Firebolt", "Costs: Mana": 2, "Raises limit: Mana": 3}, "Save")
    assert gm.fight_cell("Iris: Firebolt: 2 Mana, needs 1 more point")
    gm.click("Short rest…", "Rest", "Gain Tension")
    gm.click_in_fight("Iris: Firebolt: 2 Mana", "Iris: Firebolt: 1 Mana and 1 Momentum")
    assert (gm["Iris"].mana, gm["Iris"].momentum, gm.campaign.scene.tension) == (0, 0, 1)
    assert not gm["Jasmine"].rested
    gm.click("New story…", "Begin")
    assert (gm["Iris"].momentum, gm.campaign.scene.tension) == (1, 0)


def test_one_click_uses_a_portion_and_everyone_is_one_undo_step(gm):
    gm.tab("Reservoirs")
    use(gm, 1, 2)
    assert gm.status.startswith("Karim used a portion of Water")
    before = gm.campaign
    use(gm, 1, 0)
    assert gm.status.startswith("Everyone used Water")
    gm.click("Undo")
    assert gm.campaign == before


def test_a_purchase_is_finished_from_the_keyboard(gm):
    gm.quick("karim buy spear")
    assert gm.the(Belonging, "Spear").quantity == 2
    gm.quick("iris buy sword")
    gm.press("Return")
    gm.press("Escape")
    gm.press("Tab")
    gm.press("Return")
    assert gm.status.startswith("Iris walked away from Sword")


def test_the_quick_bar_acts_and_finds_menu_commands(gm):
    gm.quick("jasmine firebolt")
    gm.quick("+3 days")
    gm.quick("chest 8")
    assert (gm["Jasmine"].mana, gm.window.top.date.text()) == (0, "12 Ascending Water, 412")
    assert "from a treasure chest" in gm.status
    gm.quick("setings")
    assert gm.front.windowTitle() == "Campaign settings"


def test_dice_that_are_showing_survive_stray_clicks_and_closing(gm):
    gm.quick("iris buy sword")
    gm.type_dice("-2")
    gm.pick_row("Costs", "Spear")
    gm.fill({"Selected character": "Karim"})
    assert "Iris rolled for Sword; Failure" in gm.text()
    assert not gm.window.close()
    gm.click("Go back", "Resume Iris’s roll", "Discard the roll")
    assert gm.status.startswith("Iris discarded a roll for Sword")


def test_an_advantage_opens_a_route_and_invokes_change_the_roll(gm):
    gm.tab("Cost Chart")
    gm.fill({"Search costs": "townhouse"})
    gm.click("Create an advantage…")
    gm.fill({"New aspect": "A Favour Owed"})
    gm.type_dice("+3")
    gm.click("Settle the roll", "A Favour Owed: a free invoke, then a roll on Merchant’s Daughter")
    gm.type_dice("-4")
    gm.click("Re-roll with A Favour Owed, free")
    gm.type_dice("0")
    assert "costs a fate point (has 3)" in gm.text()
    gm.click("+2 from Merchant’s Daughter, for a fate point", "Buy")
    assert gm.status.startswith("Iris bought Townhouse on a success")
    assert (gm.the(Aspect, "A Favour Owed").invokes, gm["Iris"].fate_points) == (0, 2)


def test_a_refusal_names_its_rule_and_can_be_overruled(gm):
    gm.quick("karim buy horse with his own money")
    gm.click("Roll anyway…")
    assert "restricted to purchases below level 2" in gm.text()
    gm.click("Allow anyway", "Buy anyway")
    assert "restricted" in gm.session.document.journal[-1].events[-1].overruled


def test_a_made_up_purchase_with_financial_reserves(gm):
    gm.tab("Cost Chart")
    gm.fill({"Buyer": "Jasmine", "Search costs": "bribe"}, "Other…")
    gm.click("Continue", "Financial Reserves: no roll", "Used up at once", "Buy")
    assert gm.status == "Jasmine bought Bribe with Financial Reserves, no roll"


def test_a_skip_walks_through_upkeep(gm):
    before = gm.campaign
    gm.click("Next month", "Cancel")
    assert gm.campaign is before
    gm.click("Skip…")
    gm.fill({"Days": 25}, "Skip")
    assert "76 upkeep rolls in 81 fail" in gm.text()
    gm.fill({"Iris: dice": "0"})
    gm.press("Escape")
    gm.click("Go back", "Waive Karim", "Roll them all")
    assert gm.status.endswith("6 Resplendent Water, 412, after 3 upkeep rolls. The salt fair at Qasr Dune")
    assert gm.the(Purse, "Tomb Hoard").level == 1
    gm.click("Undo")
    assert gm.campaign == before


def test_the_chart_is_edited_in_place_and_shown_as_a_grid(gm):
    gm.tab("Cost Chart")
    gm.fill({"Category": "Horses"})
    gm.pick_row("Costs", "Fine horse")
    gm.press("Right")
    gm.press("Right")
    gm.press("F2")
    gm.press("4")
    gm.press("Return")
    assert gm.the(Cost, "Fine horse").level == 4
    gm.click("Grid")
    assert gm.rows("Cost grid")[4] == ["4 · Roll · uses Usurious Loan", "", "Fine horse", ""]


def test_a_ledger_is_edited_searched_and_reversed(gm):
    gm.tab("Ledgers")
    gm.pick_row("Characters", "Jasmine")
    gm.fill({"Search the ledger": "armour"})
    gm.pick_row("History", "Bought Light armour")
    gm.click("Reverse…")
    assert "remove Light armour" in gm.text()
    gm.fill({"Ledger note": "Paid twice"}, "Reverse")
    assert "Paid twice" in gm.rows("History")[0][1]

    gm.click("Temple Stipend")
    gm.choose("Add a penalty")
    gm.fill({"For": "a fine"}, "Save")
    gm.click("Take a stunt…")
    gm.choose("Increased Resources")
    gm.click("Raise", "Prayer papers")
    gm.choose("Give to")
    gm.click("Give")
    assert standing(gm.campaign, gm["Jasmine"]) == "Resources 2 of 3"
    assert [stunt.kind for stunt in gm.campaign.owned(Stunt, gm["Jasmine"].id)] == ["increased"]
    assert gm.the(Belonging, "Prayer papers").owner == gm["Iris"].id


def test_the_calendar_is_edited_without_moving_time(gm):
    ends = [penalty.until - gm.campaign.today for penalty in gm.campaign.all(Penalty)]
    gm.menu("Calendar and date")
    gm.fill({"Months": "Thaw, 40\nHarvest"}, "Save")
    assert "Line 2 needs a name and a number" in gm.text()
    gm.fill({"Months": "Thaw, 40\nFair, 3, festival", "Today is: month": "Thaw", "Today is: day": 9}, "Save")
    assert gm.window.top.date.text() == "9 Thaw, 412"
    assert [penalty.until - gm.campaign.today for penalty in gm.campaign.all(Penalty)] == ends


def test_sharing_a_temporary_purse_points_to_the_house_rule(gm):
    gm.click("Add a purse…")
    gm.fill({"Name": "Loot", "Kind": "Temporary"})
    assert "house rule" in gm.text()
    gm.click("Save")
    assert "Upkeep: Loot" in gm.text()


def test_the_player_window_is_live_and_keeps_secrets(gm):
    gm.click("Player window")
    players = gm.window.players
    assert "Lock picks 3" in gm.text(players)
    gm.click("Lock picks")
    gm.choose("Edit")
    gm.fill({"Dice": 200, "Secret": True}, "Save")
    assert gm.the(Reservoir, "Lock picks").dice == 200
    assert not any(secret in gm.text(players) for secret in ("Lock picks", "Warden", "temple wants"))
    assert "Tension 4" in gm.text(players)


def test_typing_replaces_a_dialogs_first_value(gm):
    gm.menu("Skip ahead")
    gm.press("5")
    gm.press("Return")
    assert gm.status.startswith("5 days passed")


def test_undo_reaches_the_campaign_from_the_quick_bar(gm):
    gm.quick("iris fate -1")
    assert gm["Iris"].fate_points == 2
    gm.press("Z", Qt.KeyboardModifier.ControlModifier)
    assert gm["Iris"].fate_points == 3


def test_undo_with_dice_showing_takes_back_only_a_bonus(gm):
    before = gm.campaign
    gm.quick("iris buy sword")
    gm.fill({"Difficulty of this purchase": 3})
    gm.type_dice("0")
    gm.click("+2 from Usurious Loan, free")
    assert "0 on the dice + 1 + 2 = 3, against 3" in gm.text()
    gm.click("Undo", "Undo")
    assert ("0 on the dice + 1 = 1" in gm.text(), gm.campaign is before) == (True, True)


def test_a_purse_chosen_for_one_purchase_does_not_pay_for_the_next(gm):
    gm.quick("iris buy sword")
    gm.click("Tomb Hoard: roll")
    gm.quick("iris buy spear")
    assert gm.status.startswith("Iris bought Spear, no roll")


def test_the_quick_bar_offers_to_make_up_what_is_not_on_the_chart(gm):
    gm.quick("iris buy camel")
    gm.click("Continue", "Buy")
    assert gm.status == "Iris bought Camel, no roll"


def test_retiring_keeps_the_other_edits(gm):
    gm.menu("Edit the selected character")
    gm.fill({"Player": "Ana", "Status": "Retired"}, "Save")
    assert (gm["Iris"].player, gm["Iris"] in gm.campaign.active) == ("Ana", False)


def test_real_dice_must_be_typed_before_they_count(gm):
    gm.tab("Reservoirs")
    before = gm.campaign
    gm.click("Spend…", "Type real dice", "Apply")
    assert gm.campaign is before
    gm.press("5")
    gm.press("Return")
    assert gm.status.startswith("Iris spent General Resource at Risk 1, lost nothing")
