import os

import pytest
from hypothesis import settings

from tests.game import Game
from tests.home import move_home

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no child process of one, touches the real user's folders."""
    home = tmp_path / "home"
    move_home(monkeypatch, home)
    return home


@pytest.fixture
def game():
    """Iris at level 3 and Karim at level 2, on day 10 of month 1."""
    game = Game()
    game.join("Iris", level=3)
    game.join("Karim", wisdom=1)
    game.wait(9)
    return game
