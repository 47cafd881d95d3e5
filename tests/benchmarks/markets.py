"""Times shopping with 50 places and 5,000 items, in the CPU time of the window's thread."""

import sys
from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_tool.copying import replace
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost, Place
from gm_tool.play import scene
from gm_tool.wealth import chart, places
from gm_tool.wealth.events import ChangedChart
from resources_ui import dialogs
from tests.benchmarks.actions import QUERIES, ROUNDS, pause
from tests.benchmarks.cpu_clock import CpuClock
from tests.benchmarks.long_campaign import price_list
from tests.benchmarks.probe import run_program
from tests.game import Game, the

PLACES = 50


def bazaar(seed):
    """4,000 lines on the chart; each place has 20 goods of its own, and 100 prices."""
    game, rng = Game(), Random(seed)
    for name in ("Iris", "Karim", "Jasmine", "Tariq", "Hope"):
        game.join(name, 3)
    game.share("Hoard", 2)
    costs = price_list(5000 - 42, rng)
    game.do(chart.change_chart, ChangedChart("imported"), put=costs[20 * PLACES :])
    lines, draft = chart.chart_of(game.campaign), Draft(game.campaign)
    for number in range(PLACES):
        place = places.store_place(draft, Place(name=f"Town {number}", gm_notes="Notes"))
        priced = [
            replace(each, level=rng.randint(0, 6)) for each in rng.sample(lines, 100) if each.name != "Sword"
        ]
        places.stock(draft, place, [*priced, *costs[20 * number : 20 * number + 20]])
    game.commit(chart.told(draft, ChangedChart("imported")))
    return game


def measure(window):
    session, clock = window.session, CpuClock()
    timed, in_a_dialog = clock.timed, clock.in_a_dialog

    def typed(name, field, text):
        field.setFocus()
        for letter in text:
            timed(name, partial(QTest.keyClick, field, letter))
        field.clear()

    with clock.reported():
        pause(2500)
        window.tabs.show_tab("cost_chart")
        tab, party = window.tabs.page(), session.campaign.party
        browser, panel, header = tab.browser, tab.panel, tab.browser.table.horizontalHeader()
        for number in range(ROUNDS):
            timed("Come to a place", partial(session.act, scene.move_to, f"Town {number}"))
            typed("Chart search keystroke", browser.search, [*QUERIES, "lantern"][number % 7])
            typed(
                "Quick bar keystroke",
                window.quick_bar,
                ["all buy sword", "who can afford a sword"][number % 2],
            )
            timed(
                "Sort by a column", partial(header.setSortIndicator, number % 5, Qt.SortOrder.AscendingOrder)
            )
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            for _ in range(2):
                timed("Filter by can afford", browser.affordable.click)
            browser.reveal(the(session.campaign, Cost, "Sword"))
            in_a_dialog("Open everyone's table", panel.everyone.click)
            for each in party[:3]:
                timed("Change the buyer", partial(session.select, each.id))
                timed("Roll, with others open", panel.dice.roll_button.click)
            for each in party[:3]:
                timed("Resume a roll", partial(session.select, each.id))
                timed("Buy, with others open", panel.buy.click)
            for _ in range(3):
                session.undo()
            place, spear = session.market.place, the(session.campaign, Cost, "Spear")
            timed(
                "Set a local price",
                partial(session.act, places.set_price, place, replace(spear, difficulty=5)),
            )
            in_a_dialog("Open a place's form", partial(dialogs.places.edit_place, session, place))
            in_a_dialog("Open a line's form", partial(dialogs.costs.edit_cost, session, spear))


if __name__ == "__main__":
    run_program(sys.argv[1], measure)
