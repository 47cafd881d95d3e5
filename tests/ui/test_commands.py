"""The window's table of commands, and what is made from it."""

import json
from collections import Counter
from pathlib import Path

import platformdirs
import pytest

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
def test_preferences_that_name_a_tab_by_its_title_open_on_it(start, title):
    folder = platformdirs.user_config_path("gm-tool", appauthor=False)
    folder.mkdir(parents=True)
    (folder / "preferences.json").write_text(json.dumps({"tab": title}), encoding="utf-8")
    assert start(demo=True).window.tabs.current.title == title
