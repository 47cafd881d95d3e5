"""Five players in a market."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tool.copying import replace
from gm_tool.model.records import (
    Aspect,
    Belonging,
    Character,
    Cost,
    LocalPrice,
    Place,
    Plan,
    Purse,
    Renewal,
    Stunt,
)
from gm_tool.play import planning, rulings, scene, setup
from gm_tool.wealth import chart, places, stunts
from gm_tool.wealth.levels import effective_level
from resources_ui.dialogs import price_list
from resources_ui.widgets.text import Button
from tests.ui.driver import LEFT

LEVELS = {"Iris": 3, "Karim": 2, "Jasmine": 2, "Tariq": 1, "Hope": 2}
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def gm(start):
    gm = start()
    gm.new_campaign("Market day", [])
    session = gm.session
    session.act(setup.change_settings, replace(gm.campaign.settings, real_dice=True))
    for name, level in LEVELS.items():
        session.act(setup.add_character, Character(name=name))
        session.act(rulings.amend, replace(gm.campaign.personal_purse(gm[name].id), level=level))
    gm.tab("Cost Chart")
    return gm


def enter(gm, dice):
    """Wherever the keyboard is."""
    QTest.keyClicks(gm.front.focusWidget(), dice)
    gm.press("Return")


def share(gm, name, level, **fields):
    members = tuple(each.id for each in gm.campaign.party)
    gm.session.act(rulings.add, Purse(name=name, kind="temporary", members=members, level=level, **fields))


def owns(gm, who):
    return [each.name for each in gm.campaign.owned(Belonging, gm[who].id)]


def rolling(gm):
    return [each.name for each in gm.session.rolling]


def listed(gm):
    return [row[0].split(" · ")[0] for row in gm.rows("Costs")]


def badge(gm, item):
    return gm.rows("Costs")[listed(gm).index(item)][4]


def test_a_shopping_trip_with_two_rolls_open_a_loan_a_sale_and_a_hoard(gm):
    gm.quick("iris buys a sword")
    enter(gm, "0")
    gm.quick("karim buys a poleaxe")
    enter(gm, "+1")
    assert rolling(gm) == ["Iris", "Karim"]
    assert "Iris rolled for Sword; Failure" in gm.text()

    gm.quick("hope buys a spear")
    assert (owns(gm, "Hope"), rolling(gm)) == (["Spear"], ["Iris", "Karim"])

    gm.quick("jasmine buys a fine horse on a loan")
    enter(gm, "+2")
    gm.fill({"Lender": "Old Marek"}, "Buy")
    debt = gm.the(Plan, "Repayment of Loan from Old Marek")
    assert (debt.level, debt.loan) == (3, gm.the(Aspect, "Loan from Old Marek").id)

    gm.click("Resume Karim’s roll", "Walk away")
    gm.click("Resume Iris’s roll", "+2 from Resources", "Buy")
    assert (rolling(gm), owns(gm, "Karim"), gm["Iris"].fate_points) == ([], [], 2)

    gm.quick("jasmine sells her fine horse")
    gm.press("Return")
    assert gm.status.startswith("Jasmine sold Fine horse for Proceeds")

    share(gm, "Tomb Hoard", 4)
    gm.fill({"Buyer": "Tariq"})
    assert badge(gm, "Medium armour") == "✓ No roll · Tomb Hoard"
    gm.quick("tariq buys medium armour")
    gm.quick("everyone buys passage")
    assert gm.front is gm.window
    assert [len(gm.session.document.journal[-1].events), *(owns(gm, name) for name in LEVELS)] == [
        5,
        ["Sword"],
        [],
        [],
        ["Medium armour"],
        ["Spear"],
    ]


def test_everyone_buys_passage_at_one_table_and_typed_dice_stand(gm):
    before = gm.campaign
    gm.quick("everyone buys passage")
    assert [row[2].split(" · ")[0] for row in gm.rows("Purchases")] == [
        "✓ No roll",
        "Roll",
        "Roll",
        "Left out",
        "Roll",
    ]
    enter(gm, "-1")
    enter(gm, "+2")
    gm.press("Escape")
    gm.press("Return")
    gm.click("Roll the rest")
    gm.pick_row("Purchases", "Jasmine")
    gm.click("Overrule")
    gm.choose("Call it a success with style")
    gm.fill({"Aspect won": "Best cabin"})
    gm.pick_row("Purchases", "Karim")
    gm.fill({"Walks away: restricted": True}, "Settle 4 purchases")
    events = gm.session.document.journal[-1].events
    assert [(each.buyer.name, each.roll.first.total, each.walked_away) for each in events[1:3]] == [
        ("Karim", -1, True),
        ("Jasmine", 2, False),
    ]
    assert gm.the(Aspect, "Best cabin").invokes == 1
    gm.click("Undo")
    assert gm.campaign == before


def test_a_table_breaks_a_rule_only_when_asked_and_logs_discarded_dice(gm):
    gm.quick("everyone buys passage")
    gm.pick_row("Purchases", "Tariq")
    gm.fill({"Pays with": "Resources"}, "Roll the rest")
    assert "needs an advantage" in gm.text()
    gm.click("Allow anyway", "Cancel", "Discard the rolls")
    assert [each.sentence.split(" for ")[0] for each in gm.session.document.journal[-1].events] == [
        f"{name} discarded a roll" for name in ("Karim", "Jasmine", "Tariq", "Hope")
    ]


def test_a_basket_is_filled_from_the_chart_and_bought_as_one_step(gm):
    entries = len(gm.session.document.journal)
    for item in ("Sword", "Horse", "Spear"):
        gm.pick_row("Costs", item)
        gm.click("Add to basket")
    gm.click("Buy the basket…", "Cancel", "Buy the basket…")
    enter(gm, "+2")
    gm.press("Return")
    assert (owns(gm, "Iris")[-2:], gm.session.basket) == (["Spear", "Sword"], [])
    assert len(gm.session.document.journal) == entries + 1


def test_a_roll_on_a_shared_purse_holds_it_up_for_every_way_of_buying(gm):
    share(gm, "Hoard", 4)
    gm.quick("iris buys a townhouse")
    enter(gm, "0")
    before = gm.campaign
    for line in (
        "tariq buys a sword",
        "tariq buys a sword from the hoard",
        "iris buys a spear and tension +1",
    ):
        gm.quick(line)
        gm.dismiss()
        assert gm.campaign is before, line
    gm.fill({"Buyer": "Tariq"})
    assert badge(gm, "Sword") == "Waits for Hoard"
    gm.pick_row("Costs", "Sword")
    assert "Who could" not in gm.text()
    gm.quick("tariq buys plain food")
    assert (gm.status, rolling(gm)) == ("Tariq bought Plain food, no roll", ["Iris"])


def test_nobody_rolls_unwarned_for_what_a_held_purse_would_buy_outright(gm):
    share(gm, "Hoard", 3)
    gm.quick("iris buys a sword from the hoard")
    enter(gm, "0")
    warning = "Hoard would pay with no roll, once the dice showing on it are settled."
    gm.quick("karim buys a horse")
    assert warning in gm.text()
    gm.quick("everyone buys passage")
    assert gm.rows("Purchases")[2][2:] == ["Left out", warning]
    gm.pick_row("Purchases", "Karim")
    gm.fill({"Pays with": "Resources"})
    assert gm.rows("Purchases")[2][2].startswith("Roll")


def test_nothing_else_spends_what_an_open_roll_counts_on(gm):
    gm.session.act(rulings.amend, replace(gm["Iris"], fate_points=2))
    gm.quick("iris buys a sword")
    enter(gm, "0")
    gm.click("+2 from Resources")
    for _ in range(2):
        gm.quick("iris spends a fate point")
    assert "Iris’s roll for Sword counts on that" in gm.text()
    gm.dismiss()
    gm.click("Buy")
    assert (gm["Iris"].fate_points, owns(gm, "Iris")) == (0, ["Sword"])


def test_wealth_stays_on_while_dice_are_showing(gm):
    gm.quick("iris buys a sword")
    enter(gm, "0")
    gm.session.act(setup.change_settings, replace(gm.campaign.settings, systems=("points",)))
    gm.dismiss()
    assert "Cost Chart" in gm.tabs


def test_bills_and_upkeep_leave_an_open_roll_its_invokes_and_reserves(gm):
    iris = gm["Iris"].id
    share(gm, "Hoard", 1, invokes=1)
    gm.session.act(stunts.take_stunt, Stunt(owner=iris, kind="reserves"))
    rent = Plan(name="Rent", kind="bill", level=3, due=gm.campaign.today + 1, members=(iris,))
    gm.session.act(planning.save, rent)
    gm.quick("iris buys a townhouse with reserves")
    enter(gm, "0")
    gm.click("+2 from Hoard, free")
    gm.quick("next month")
    assert gm.find("Paid by").count() == 1
    enter(gm, "+2")
    assert "Hoard, free" not in gm.text()
    gm.click("Pay")
    enter(gm, "0")
    gm.click("Invoke for Iris")
    assert "+2 from Hoard, for a fate point" in gm.text()
    assert "Hoard, free" not in gm.text()


def test_a_basket_is_bought_at_the_price_where_the_party_is(gm):
    gm.session.act(rulings.add, Place(name="Abalone"))
    gm.session.act(
        rulings.add,
        LocalPrice(market=gm.the(Place, "Abalone").id, line=gm.the(Cost, "Sword").id, level=1, difficulty=2),
    )
    gm.session.act(scene.move_to, "Abalone")
    gm.pick_row("Costs", "Sword")
    gm.click("Add to basket", "Buy the basket…")
    assert gm.rows("Purchases")[0][2] == "✓ No roll"
    gm.click("Cancel")
    gm.session.act(scene.move_to, "The road")
    gm.click("Buy the basket…")
    assert gm.rows("Purchases")[0][2] == "Roll · 19% success"


@pytest.mark.parametrize("line", ["iris buys a horse in secret", "iris secretly buys a horse"])
def test_a_purchase_that_is_typed_as_secret_is_secret(gm, line):
    gm.tab("Party")
    gm.quick(line)
    gm.press("Return")
    assert gm.the(Belonging, "Horse").secret


def test_a_key_for_one_roll_never_lands_on_another(gm):
    for line in ("iris buys a sword", "karim buys a poleaxe"):
        gm.quick(line)
        enter(gm, "0")
    gm.click("+2 from Resources")
    before = gm.campaign
    gm.session.select(gm["Iris"].id)
    gm.press("Return")
    gm.press("Z", CTRL)
    assert (gm.campaign is before, len(gm.session.open_rolls.of(gm["Karim"].id).roll.invokes)) == (True, 1)
    gm.tab("Party")
    gm.click("Dice showing: Iris and Karim", "Resume Karim’s roll")
    for _ in range(4):
        gm.press("Return")
    assert (owns(gm, "Karim"), rolling(gm)) == (["Poleaxe"], ["Iris"])


def test_closing_logs_every_open_roll(gm):
    for line in ("iris buys a sword", "karim buys a poleaxe"):
        gm.quick(line)
        enter(gm, "0")
    journal = gm.session.document.journal
    gm.session.leaving(lambda: None)
    gm.settle()
    gm.click("Discard the rolls")
    assert [entry.name for entry in journal[-2:]] == [
        "Iris discarded a roll for Sword",
        "Karim discarded a roll for Poleaxe",
    ]


def test_style_names_its_aspect_afterwards_and_the_gm_can_overrule(gm):
    gm.quick("iris buys a sword")
    enter(gm, "-3")
    gm.click("Overrule")
    gm.choose("Call it a success with style")
    gm.fill({"Aspect won": "Keen"}, "Buy")
    assert gm.session.document.journal[-1].events[0].overruled == "The dice gave a failure."
    assert (
        gm.the(Aspect, "Keen").invokes,
        effective_level(gm.campaign, gm.campaign.personal_purse(gm["Iris"].id)),
    ) == (1, 3)


def test_reserves_are_named_before_they_are_used_and_others_are_offered(gm):
    gm.session.act(stunts.take_stunt, Stunt(owner=gm["Tariq"].id, kind="reserves"))
    gm.quick("tariq buys a horse")
    assert "Uses this month’s Financial Reserves." in gm.text()
    gm.quick("tariq buys a sword")
    assert badge(gm, "Sword") == "× Out of reach · Iris could"
    assert gm.window.focusWidget().accessibleName() == "Real dice"
    gm.click("Iris buys it")
    assert (gm.session.character.name, gm.window.focusWidget().accessibleName()) == ("Iris", "Real dice")


def test_a_level_is_haggled_for_one_purchase(gm):
    gm.pick_row("Costs", "Townhouse")
    gm.fill({"Level of this purchase": 2}, "Buy")
    assert gm.session.document.journal[-1].events[0].words().working.startswith("Level 2 (asked 4)")
    assert gm.find("Level of this purchase").value() == 4


def test_the_chart_is_filtered_by_means_and_sorted_with_accents(gm):
    for name in ("Épée", "Zither", "eel"):
        gm.session.act(chart.save_cost, Cost(name=name, level=0))
    gm.fill({"Buyer": "Tariq", "Can afford": True})
    assert {row[2] for row in gm.rows("Costs")} == {"0", "1"}
    header = gm.find("Costs").horizontalHeader()
    orders = []
    for _ in range(3):
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(30, 8))
        orders.append(listed(gm))
    assert (orders[0][2:4], orders[1][0], orders[2][0]) == (["eel", "Épée"], "Zither", "Subsistence food")
    gm.fill({"Buyer": "Iris"})
    assert "Sword" in listed(gm)


def test_a_place_has_its_own_prices_and_is_unseen_until_there_is_one(gm):
    assert "Prices in" not in gm.text()
    gm.session.act(scene.move_to, "Gem")
    price_list.import_price_list(gm.session, "Name,Level\nHorse,4\nOpal,1")
    gm.settle()
    gm.fill({"Goes into": "Into Gem"}, "Import")
    rows = {row[0]: row[2] for row in gm.rows("Costs")}
    assert (rows["Horse · usually level 2"], rows["Opal · a local ware"]) == ("4", "1")
    model = gm.find("Costs").model()
    model.setData(model.index(listed(gm).index("Spear"), 2), 2)
    model.setData(model.index(listed(gm).index("Horse"), 0), "Pony")
    assert (gm.the(Cost, "Spear").level, gm.the(Cost, "Pony").level, len(gm.campaign.table(LocalPrice))) == (
        1,
        2,
        2,
    )
    gm.fill({"Prices in": "Anywhere"})
    assert "Opal" not in listed(gm)
    gm.session.act(places.save_place, replace(gm.the(Place, "Gem"), gm_notes="A trap"))
    gm.fill({"Prices in": "Gem"})
    gm.click("Print")
    gm.fill({"Print": "Cost chart"})
    assert gm.front.preview.printout.title == "Prices in Gem"


def test_a_search_that_finds_nothing_offers_the_pack(gm):
    gm.fill({"Search costs": "rope"})
    assert gm.rows("Costs")[0][:3] == ["Rope · from the cost pack", "Gear", "1"]
    gm.click("Buy")
    assert (owns(gm, "Iris"), len(gm.campaign.table(Cost))) == (["Rope"], 42)


def test_what_has_run_out_is_bought_again_in_one_click(gm):
    gm.quick("iris buys week's stabling")
    gm.click("+1 week")
    assert owns(gm, "Iris") == []
    gm.click("Buy Iris’s Week's stabling again")
    assert (gm.the(Belonging, "Week's stabling").term.ends, gm.campaign.table(Renewal)) == (14, {})


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_no_dice_vanish_untold(gm, seed):
    rng, session, tab, most = Random(seed), gm.session, gm.window.tabs.page(), 0
    session.act(setup.change_settings, replace(gm.campaign.settings, real_dice=False))
    share(gm, "Hoard", 2, invokes=2)
    floor = len(session.document.journal)
    for _ in range(150):
        showing = {each: each.roll.first for each in session.open_rolls}
        entries, luck = len(session.document.journal), rng.random()
        if popup := QApplication.activePopupWidget():
            rng.choice(popup.actions()).trigger()
            popup.close()
        elif gm.front is not gm.window:
            rng.choice([each for each in gm.visible(Button) if each.isEnabled()]).click()
        elif luck < 0.3:
            session.select(gm[rng.choice(list(LEVELS))].id)
            tab.browser.reveal(gm.the(Cost, rng.choice(["Sword", "Poleaxe", "Week's stabling"])))
            if tab.panel.dice.roll_button.isVisible():
                tab.panel.dice.roll_button.click()
        elif luck < 0.4 and entries > floor:
            session.undo()
        else:
            buttons = [*gm.visible(Button, tab.panel), *gm.visible(Button, tab.waiting)]
            rng.choice([each for each in buttons if each.accessibleName() != "Type real dice"]).click()
        gm.settle()
        rolls, most = list(session.open_rolls), max(most, len(session.open_rolls))
        told = [event for entry in session.document.journal[entries:] for event in entry.events]
        for each, first in showing.items():
            assert each.roll.first == first
            assert each in rolls or any(str(first) in event.words().dice for event in told)
        assert len(session.open_rolls.purses) == len(rolls)
    gm.dismiss()
    assert most > 1
