"""Times skips, forecasts and their tabs, in the CPU time of the window's thread."""

import sys
from functools import partial
from random import Random

from gm_tool import limits
from gm_tool.model.records import Daily
from gm_tool.play.skip import Skip
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.party_forecast import PartyForecast
from resources_ui import dialogs
from tests.benchmarks.actions import ROUNDS, pause
from tests.benchmarks.cpu_clock import CpuClock
from tests.benchmarks.probe import run_program
from tests.game import Game

NAMES = ("Iris", "Karim", "Jasmine", "Tariq", "Moussa", "Hope")


def caravan(seed, salt=999):
    """With enough to last a year, so that every portion is rolled."""
    game, rng = Game(portion_rerolls=True), Random(seed)
    for wisdom, name in enumerate(NAMES):
        game.join(name, wisdom=wisdom)
        for supply in ("Water", "Food", "Salt"):
            game.stock(name, supply, rng.randint(3, 6) if supply == "Salt" else 250)
    game.stock(None, "Salt", salt)
    for supply in ("Water", "Food", "Salt"):
        game.do(rows.use_daily, supply, Daily())
    game.share("Hoard", 5)
    for number in range(20):
        kind = ("reminder", "bill", "dice", "reminder")[number % 4]
        repeat = "days" if number < 5 else "monthly"
        game.plan(f"Plan {number}", 2 + number, NAMES[number % 6], kind=kind, repeat=repeat, level=1, dice=1)
    return game


def measure(window):
    session, clock = window.session, CpuClock()
    timed, in_a_dialog = clock.timed, clock.in_a_dialog
    touch_and_go = caravan(1, salt=640).campaign  # the slowest forecast is the one that could go either way

    def resolve(days):
        skip = Skip(session.campaign, days, session.rng)
        skip.roll_all(session.rng)
        session.document.copy().commit(skip.draft)

    with clock.reported():
        pause(2500)
        for number in range(ROUNDS):
            timed("Resolve a year", partial(resolve, 365))
            timed("Forecast 12 days", lambda: str(PartyForecast.of(session.campaign, "Salt", 12)))
            timed(
                "Forecast the most days",
                lambda: str(PartyForecast.of(touch_and_go, "Salt", limits.FORECAST_DAYS)),
            )
            timed("Open the Reservoirs tab", partial(window.tabs.show_tab, "reservoirs"))
            tab = window.tabs.page()
            timed("Select a row", partial(tab.board.go_to, 3 - number % 3, 0))
            timed("Change the days", partial(tab.travel.days.setValue, 8 + number))
            timed("Pass a day there", partial(dialogs.time_and_place.pass_time, session, 1))
            timed("Open the Calendar tab", partial(window.tabs.show_tab, "calendar"))
            timed("Undo there", session.undo)
            timed("Turn a month", window.tabs.page().later.click)
            in_a_dialog("Open the plan form", partial(dialogs.plans.add_plan, session))
            in_a_dialog(
                "Open a day's real dice", partial(dialogs.time_and_place.pass_time, session, 12, typing=True)
            )


if __name__ == "__main__":
    run_program(sys.argv[1], measure)
