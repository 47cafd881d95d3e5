"""Times each keystroke in the quick bar of a crowded campaign, to the end of the repaint."""

import json
import os
import sys
import traceback

from gm_tool.quick.reader import LONGEST_LINE
from tests.benchmarks.actions import Stopwatch, pause
from tests.benchmarks.probe import run_program

EVERYDAY = [
    "Mary Ann gives a spear to Karim",
    "everyone drinks two portions of water",
    "how much is a light armor",
    "iris buys 3 spears",
    "jasmine casts firebolt twice on the ash king",
    "tension -2 for an ambush",
    "can hope afford a swrod?",
    "fire",
    "iris sells a spear",
    "iris rolls +2 against 3",
    "will the water last 7 days",
    "remind in 10 days the caravan leaves",
]
HOSTILE = [
    *(
        (start + repeated * LONGEST_LINE)[: LONGEST_LINE + 10]
        for start, repeated in (
            ("", "m, "),
            ("", "ma and "),
            ("iris buy ", "ka "),
            ("tension -1 ", "fireblot "),
            ("", "+1 "),
            ("", "x"),
            ("note ", "iris "),
        )
    ),
    "all water 41",
    "hope firebolt x20",
    "mary spend 500",
    "chest 500",
    "+36500 days",
    "+999999999 months",
]


def measure(window):
    try:
        pause(2500)
        stopwatch = Stopwatch(window)
        for name, lines in (("Everyday lines", EVERYDAY), ("Long and hostile lines", HOSTILE)):
            for line in lines:
                stopwatch.type(name, window.quick_bar, line)
                window.quick_bar.clear()
        print(json.dumps(stopwatch.times), flush=True)
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    run_program(sys.argv[1], measure)
