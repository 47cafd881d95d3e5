import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import settings

from tests.game import Game
from tests.home import move_home
from tests.systems import empty_registry

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There, Qt has no fonts without a screen.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).parents[1] / "assets" / "fonts"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no child process of one, touches the real user's folders."""
    home = tmp_path / "home"
    move_home(monkeypatch, home)
    return home


@pytest.fixture(autouse=True, scope="session")
def registry():
    """On Windows, Qt's file dialog would remember the tests' folders in the real user's registry."""
    with empty_registry() if sys.platform == "win32" else nullcontext():
        yield


@pytest.fixture
def game():
    """Iris at level 3 and Karim at level 2, on day 10 of month 1."""
    game = Game()
    game.join("Iris", level=3)
    game.join("Karim", wisdom=1)
    game.wait(9)
    return game
