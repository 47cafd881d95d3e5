"""The safety tests at length: many kills while saving, random actions, and random steps in the window."""

import argparse
import faulthandler
import os
import tempfile
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from gm_tool.demo import demo
from gm_tool.storage import files
from gm_tool.storage.campaign_file import create
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import load
from tests.home import user_folders
from tests.killing import kill_while_saving
from tests.random_play import ACTIONS, Player, check_invariants
from tests.ui.monkey import let_loose

KILLS_A_CAMPAIGN = 100
ACTIONS_A_CAMPAIGN = 2000
STEPS_A_CAMPAIGN = 500


def kills(count, folder, rng):
    mid_write = 0
    for number in range(count):
        path = folder / str(number // KILLS_A_CAMPAIGN) / "campaign.json"
        if not path.exists():
            create(path, demo())
        mid_write += kill_while_saving(path, rng)
    print(f"{count:,} kills, {mid_write:,} of them with a save half written: nothing lost")


def actions(count, folder, rng):
    done = reopened = 0
    while done < count:
        document = demo()
        states = [document.campaign]
        for _ in range(ACTIONS_A_CAMPAIGN):
            luck = rng.random()
            if luck < 0.08 and len(states) > 1:
                document.undo()
                states.pop()
            elif luck < 0.16 and document.undone:
                document.redo()
                states.append(document.campaign)
            elif luck > 0.99:
                files.write(folder / "campaign.json", encoded(document))
                journal, document = document.journal, load(folder / "campaign.json", thorough=True)
                assert document.journal == journal
                reopened += 1
            elif Player(document, rng).play(rng.choice(sorted(ACTIONS)), rng.random() < 0.7):
                states.append(document.campaign)
                done += 1
            check_invariants(document.campaign)
            assert document.campaign == states[-1]
        for state in reversed(states[:-1]):
            document.undo()
            assert document.campaign == state
    print(
        f"{done:,} actions with {reopened:,} reopenings, each undone to its exact earlier state: nothing lost"
    )


def steps(count, folder, seed):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    faulthandler.enable()
    QApplication([]).setStyle("Fusion")
    done = let_loose(folder, seed, count, STEPS_A_CAMPAIGN)
    print(
        f"{done.total():,} steps in the window, with {done['restyle']:,} changes of look and "
        f"{done['collect']:,} forced collections: no crash, exception or orphan"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ |= user_folders(Path(name))
        kills(arguments.kills, Path(name), Random(arguments.seed))
        actions(arguments.actions, Path(name), Random(arguments.seed))
        steps(arguments.steps, Path(name), arguments.seed)
