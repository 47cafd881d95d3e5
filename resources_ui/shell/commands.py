"""The commands that work the window itself, and so need no rule."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QAction

from gm_tool.model.entry import Entry
from resources_ui import dialogs, keys, shell, theme
from resources_ui.commands.declaring import CommandSet, Menu, Run, WindowCommand
from resources_ui.commands.table import WINDOW_COMMANDS
from resources_ui.session import Session
from resources_ui.shell import desktop
from resources_ui.shell.tabs import TABS, Tab
from resources_ui.widgets.text import shortened

if TYPE_CHECKING:
    from resources_ui.shell.window import MainWindow

COMMANDS = CommandSet()
_ROLE = QAction.MenuRole


def _window(run: "Callable[[MainWindow], object]") -> Run:
    return lambda session: run(cast("MainWindow", session.window))


def _last(verb: str, entries: Callable[[Session], Sequence[Entry]]) -> Callable[[Session], str]:
    return lambda s: f"{verb}: {shortened(entries(s)[-1].name, 60)}" if s.opened and entries(s) else verb


def _showing(tab: Tab, number: int) -> WindowCommand:
    return WindowCommand(
        tab.title,
        lambda s: s.go_to(tab.key),
        Menu.TABS,
        [f"Ctrl+{number}"],
        system=tab.system,
        needs_campaign=tab.needs_campaign,
    )


def _scheme(scheme: str, name: str) -> None:
    def run(window: "MainWindow") -> None:
        window.session.preferences.scheme = scheme
        window.take_up_look()

    COMMANDS.add(
        name, _window(run), Menu.THEME, needs_campaign=False, checked=lambda s: s.preferences.scheme == scheme
    )


def _text_size(size: int) -> None:
    def run(window: "MainWindow") -> None:
        window.session.preferences.text_size = size
        window.take_up_look()

    COMMANDS.add(
        f"{size}%",
        _window(run),
        Menu.TEXT_SIZE,
        needs_campaign=False,
        checked=lambda s: s.preferences.text_size == size,
    )


def _starting(from_latest: bool) -> Run:
    return _window(
        lambda w: w.files.leave(lambda: dialogs.campaign.new_campaign(w.session, w.files.start, from_latest))
    )


NEW = COMMANDS.add("New campaign…", _starting(False), Menu.OPENING, "Ctrl+N", needs_campaign=False)
NEW_FROM = COMMANDS.add(
    "New campaign from an existing one…", _starting(True), Menu.OPENING, needs_campaign=False
)
OPEN = COMMANDS.add("Open…", _window(lambda w: w.files.pick()), Menu.OPENING, "Ctrl+O", needs_campaign=False)
DEMO = COMMANDS.add(
    "Open the demo", _window(lambda w: w.files.open_demo()), Menu.OPENING, needs_campaign=False
)
COMMANDS.add("Save a copy…", _window(lambda w: w.files.save_a_copy()), Menu.SAVING, "Ctrl+Shift+S")
COMMANDS.add("Save as…", _window(lambda w: w.files.save_as()), Menu.SAVING)
COMMANDS.add(
    "Restore a backup…",
    _window(lambda w: shell.restore.choose_backup(w.session, w.files)),
    Menu.SAVING,
    needs_campaign=False,
)
PRINT = COMMANDS.add(
    "Print preview and print…",
    _window(lambda w: dialogs.print_preview.open_printing(w.session)),
    Menu.PRINTING,
    "Ctrl+P",
    needs_campaign=False,
)
COMMANDS.add(
    "Export PDF…",
    _window(lambda w: dialogs.print_preview.open_printing(w.session).export()),
    Menu.PRINTING,
    needs_campaign=False,
)
COMMANDS.add("Close campaign", _window(lambda w: w.files.close_campaign()), Menu.CLOSING, "Ctrl+W")
COMMANDS.add(
    "Quit", lambda s: s.window.close(), Menu.CLOSING, "Ctrl+Q", needs_campaign=False, role=_ROLE.QuitRole
)

UNDO = COMMANDS.add(
    "Undo",
    Session.undo,
    Menu.UNDOING,
    "Ctrl+Z",
    when=lambda s: s.document.journal,
    label=_last("Undo", lambda s: s.document.journal),
)
COMMANDS.add(
    "Redo",
    Session.redo,
    Menu.UNDOING,
    "Ctrl+Shift+Z",
    "Ctrl+Y",
    when=lambda s: s.document.undone,
    label=_last("Redo", lambda s: s.document.undone),
)
COMMANDS.add(
    "Quick bar", _window(lambda w: w.quick_bar.summon()), Menu.FINDING, "Ctrl+K", needs_campaign=False
)
COMMANDS.add("Find", _window(lambda w: w.find_text()), Menu.FINDING, "Ctrl+F", needs_campaign=False)

SHOW_TAB = {tab.key: _showing(tab, number) for number, tab in enumerate(TABS, start=1)}
COMMANDS.general += SHOW_TAB.values()
for _each in theme.SCHEMES.items():
    _scheme(*_each)
for _size in theme.TEXT_SIZES:
    _text_size(_size)

COMMANDS.add(
    "Manual, rules and shortcuts",
    lambda s: dialogs.help.show_manual(s),
    Menu.HELP,
    keys.HELP,
    needs_campaign=False,
)
if desktop.wanted():
    COMMANDS.add("Add to the applications menu", desktop.install, Menu.HELP, needs_campaign=False)
COMMANDS.add(
    "About GM Tool",
    lambda s: dialogs.help.show_about(s),
    Menu.HELP,
    needs_campaign=False,
    role=_ROLE.AboutRole,
)

# The whole menu bar, in order.
MENU_BAR = {
    group: [each for each in (*COMMANDS.general, *WINDOW_COMMANDS) if each.menu is group] for group in Menu
}
