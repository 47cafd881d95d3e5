"""The window's table of commands, and what is made from it."""

import json
from collections import Counter
from pathlib import Path

import platformdirs
import pytest

from gm_tool.demo import demo
from gm_tool.storage.campaign_file import create
from resources_ui.commands.table import WINDOW_COMMANDS
from resources_ui.shell.commands import MENU_BAR
from resources_ui.shell.manual import brought_up_to_date

IN_MENUS = [command for commands in MENU_BAR.values() for command in commands]


def test_the_manual_lists_the_keys_as_they_are_declared():
    page = (Path(__file__).parents[2] / "docs/shortcuts.md").read_text(encoding="utf-8")
    assert brought_up_to_date(page) == page
    assert brought_up_to_date(page.replace("| Ctrl+G |", "| Ctrl+H |")) == page


def test_no_key_or_name_is_declared_twice():
    declared = Counter(each for command in IN_MENUS for each in (command.name, *command.keys))
    assert [each for each, count in declared.items() if count > 1] == []


def test_a_command_with_keys_has_a_menu_to_carry_them():
    assert [each.name for each in WINDOW_COMMANDS if each.keys and not each.menu] == []


@pytest.mark.parametrize("title", ["Cost Chart", "Points"])
def test_preferences_that_name_a_tab_by_its_title_open_on_it(start, title, tmp_path):
    create(path := tmp_path / "old.json", demo())
    folder = platformdirs.user_config_path("gm-tool", appauthor=False)
    folder.mkdir(parents=True)
    remembered = {"tab": title, "last": str(path), "recent": [str(path)]}
    (folder / "preferences.json").write_text(json.dumps(remembered), encoding="utf-8")
    assert start().window.tabs.current.title == title


@pytest.mark.parametrize("fields", [{}, {"Wealth": False}])
def test_a_new_campaign_opens_on_the_first_tab_and_so_again_after_a_restart(start, fields):
    gm = start(demo=True)
    gm.tab("Points")
    gm.menu("New campaign")
    gm.fill({"Name": "Fresh", **fields}, "Start")
    assert gm.window.tabs.current.title == "Party"
    gm.menu("Add a character")
    gm.fill({"Name": "Odo"}, "Add")
    assert gm.window.close()
    assert start().window.tabs.current.title == "Party"


def test_only_the_latest_campaign_comes_back_on_its_tab(gm):
    first = gm.window.files.path
    gm.tab("Ledgers")
    gm.window.files.close_campaign()
    gm.window.files.open(first)
    assert gm.window.tabs.current.title == "Ledgers"
    gm.window.files.close_campaign()
    gm.window.files.open_demo()
    assert gm.window.tabs.current.title == "Party"
