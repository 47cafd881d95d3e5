import os

import platformdirs
import pytest
from hypothesis import settings

from tests.game import Game

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no child process of one, touches the real user's folders."""
    home = tmp_path / "home"
    monkeypatch.setenv("HOME", str(home))
    for kind in ("data", "config", "state", "log", "documents"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))
        if kind != "state":
            folder = home / kind
            monkeypatch.setattr(
                platformdirs, f"user_{kind}_path", lambda name="", folder=folder, **_: folder / name
            )
    return home


@pytest.fixture
def game():
    """Iris at level 3 and Karim at level 2, on day 10 of month 1."""
    game = Game()
    game.join("Iris", level=3)
    game.join("Karim", wisdom=1)
    game.wait(9)
    return game
