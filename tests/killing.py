"""Kills a child process while it saves. Run as a module, this is the child."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

from gm_tool.storage.autosave import Autosave
from gm_tool.storage.reading import load
from tests.game import backups_of
from tests.random_play import ACTIONS, Player


def kill_while_saving(path, rng):
    """Returns whether the kill left a half-written save beside the campaign."""
    before = load(path).journal
    command = [sys.executable, "-m", "tests.killing", str(path), str(rng.randrange(10**9))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as child:
        reports = [child.stdout.readline()]
        time.sleep(rng.uniform(0, 0.03))
        child.kill()
        reports += child.stdout.readlines()
    confirmed = int([line for line in reports if line.endswith("\n")][-1])
    after = load(path, thorough=True).journal
    assert after[: len(before)] == before
    assert len(after) in (confirmed, confirmed + 1)
    for backup in backups_of(path)[:1]:
        load(backup.path)
    return any(path.parent.glob(".*.saving"))


def save_for_ever(path, seed):
    autosave, rng = Autosave.open(path), Random(seed)
    player = Player(autosave.document, rng)
    for _ in range(100_000):
        player.play(rng.choice(sorted(ACTIONS)))
        autosave.flush()
        assert autosave.saved
        print(len(autosave.document.journal), flush=True)


if __name__ == "__main__":
    save_for_ever(Path(sys.argv[1]), int(sys.argv[2]))
