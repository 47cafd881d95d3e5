"""Times actions with the player window open at 1920x1080, in the CPU time of the window's thread."""

import json
import os
import sys
import traceback
from functools import partial

from gm_tool.model.records import Cost
from gm_tool.points import paying
from gm_tool.wealth.routes import Route
from resources_ui.commands.players import BLANK, MARKET
from tests.benchmarks.actions import ROUNDS, pause
from tests.benchmarks.cpu_clock import CpuClock
from tests.benchmarks.probe import run_program
from tests.game import the


def play(window, timed):
    session, tabs = window.session, window.tabs
    tabs.show_tab("cost_chart")
    chart, purse = tabs.page(), session.campaign.personal_purse(session.selected)
    chart.browser.reveal(the(session.campaign, Cost, {2: "Poleaxe", 3: "Sword"}[purse.level]))
    chart.panel.choose(Route(purse.id))
    chart.panel.dice.objections = list
    pause(25)
    timed("Roll", chart.panel.dice.roll_button.click)
    chart.panel.open.allowed = [chart.panel.purchase.obstacle(session.campaign)]
    timed("Buy", chart.panel.buy.click)
    timed("Undo", session.undo)
    for name, act in (
        ("reservoirs", lambda: tabs.page().panel.everyone_uses("Water")),
        ("points", session.acting(paying.adjust_tension, 1)),
    ):
        tabs.show_tab(name)
        pause(25)
        timed({"reservoirs": "Everyone drinks", "points": "Gain Tension"}[name], act)
        timed("Undo", session.undo)


def measure(window):
    clock = CpuClock()

    def timed(name, action):
        clock.timed(name, action)
        clock.timed(f"{name}: the player window's frame, which follows", window.players.catch_up)

    try:
        while window.tabs.prepare_one():  # or the ledgers' index would be timed too
            pass
        pause(2500)
        for _ in range(ROUNDS):
            window.show_players()
            window.players.resize(1920, 1080)
            window.players._soon.setInterval(60_000)  # so that its frame is timed apart
            pause(200)
            window.players.catch_up()
            play(window, timed)
            for name, command in (("Blank it, and back", BLANK), ("Show the market, and back", MARKET)):
                for _ in range(2):
                    timed(name, partial(command.run, window.session))
            window.players.close()
            play(window, lambda name, action: clock.timed(f"{name}, with it closed", action))
        print(json.dumps(dict(sorted(clock.times.items()))), flush=True)
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    run_program(sys.argv[1], measure)
