"""The menu bar. Its commands are also what the quick bar finds by name."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from gm_tool.model.records import System
from resources_ui import commands, theme
from resources_ui.dialogs import time_and_place
from resources_ui.shell.tabs import TABS
from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.text import MenuItem, Press, fill_menu, literal, shortened

if TYPE_CHECKING:
    from resources_ui.shell.window import MainWindow


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.session = window, window.session
        self._commands: list[tuple[str, str, MenuItem, bool, System | None]] = []
        self._file()
        self._edit()
        self._campaign()
        self._view()
        self._help()
        for menu in window.menuBar().findChildren(QMenu):
            ignore_held_keys(menu)
        self.session.changed.connect(self.refresh)
        self.refresh()

    def available(self) -> list[tuple[str, str, Press]]:
        """Each command that can be run now, with its name and its menu."""
        usable = (each for each in self._commands if each[2].isEnabled() and each[2].isVisible())
        return [(name, menu, command.trigger) for name, menu, command, _, _ in usable]

    def refresh(self) -> None:
        document = self.session.opened
        for _, _, command, needs_campaign, system in self._commands:
            if command not in (self.undo, self.redo):
                command.setEnabled(document is not None or not needs_campaign)
                command.setVisible(document is None or document.campaign.uses(system))
        done, undone = (document.journal, document.undone) if document else ([], [])
        for command, verb, entries in ((self.undo, "Undo", done), (self.redo, "Redo", undone)):
            command.setEnabled(bool(entries))
            command.setText(literal(f"{verb}: {shortened(entries[-1].name, 60)}" if entries else verb))

    def _add(
        self,
        menu: QMenu,
        name: str,
        run: Press,
        keys: str = "",
        *,
        always: bool = False,
        system: System | None = None,
    ) -> MenuItem:
        command = MenuItem(self.window, name, partial(self.session.attempt, run), keys)
        menu.addAction(command)
        self._commands.append((name.rstrip("…"), menu.title().replace("&", ""), command, not always, system))
        return command

    def _later(self, where: str, *arguments: object) -> Press:
        """A dialog whose module is imported when it is first wanted, which keeps start-up short."""
        module, _, function = where.rpartition(".")
        return lambda: getattr(import_module(f"resources_ui.{module}"), function)(self.session, *arguments)

    def _file(self) -> None:
        window, session, files = self.window, self.session, self.window.files
        menu = window.menuBar().addMenu("&File")
        add: Callable[..., MenuItem] = partial(self._add, menu)
        add("New campaign…", window.new_campaign, "Ctrl+N", always=True)
        add("Open…", files.pick, "Ctrl+O", always=True)
        self._recent = menu.addMenu("Recent files")
        self._recent.aboutToShow.connect(self._list_recent)
        add("Open the demo", files.open_demo, always=True)
        menu.addSeparator()
        add("Save a copy…", files.save_a_copy, "Ctrl+Shift+S")
        add("Save as…", files.save_as)
        add("Restore a backup…", self._later("shell.restore.choose_backup", files), always=True)
        menu.addSeparator()
        add("Import a price list…", partial(commands.pick_price_list, session), system="wealth")
        add(
            "Export the cost chart…",
            partial(commands.export_spreadsheet, session, "chart"),
            always=True,
            system="wealth",
        )
        add("Export the ledgers…", partial(commands.export_spreadsheet, session, "ledger"))
        menu.addSeparator()
        add("Print preview and print…", window.print_, "Ctrl+P", always=True)
        add("Export PDF…", partial(window.print_, True), always=True)
        menu.addSeparator()
        add("Close campaign", files.close_campaign, "Ctrl+W")
        add("Quit", window.close, "Ctrl+Q", always=True).setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self) -> None:
        window, session = self.window, self.session
        menu = window.menuBar().addMenu("&Edit")
        add: Callable[..., MenuItem] = partial(self._add, menu)
        self.undo, self.redo = add("Undo", session.undo, "Ctrl+Z"), add("Redo", session.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        menu.addSeparator()
        add("Quick bar", window.quick_bar.summon, "Ctrl+K", always=True)
        add("Find", window.find_text, "Ctrl+F", always=True)
        menu.addSeparator()
        add("Paste a price list…", partial(commands.paste_price_list, session), system="wealth")
        add("Copy a recap…", partial(commands.copy_recap, session))

    def _campaign(self) -> None:
        session, later = self.session, self._later
        menu = self.window.menuBar().addMenu("&Campaign")
        add: Callable[..., MenuItem] = partial(self._add, menu)
        add("New game session…", later("dialogs.characters.new_game_session"), "Ctrl+G")
        add("Add a character…", later("dialogs.characters.add_character"), "Ctrl+Shift+N")
        add("Edit the selected character…", partial(commands.edit_selected, session), "Ctrl+E")
        menu.addSeparator()
        add("Next day", partial(time_and_place.pass_time, session, 1), "Ctrl+D")
        add("Next month", partial(time_and_place.next_month, session))
        add("Skip ahead…", partial(time_and_place.skip_ahead, session), "Ctrl+Shift+D")
        add("Set the place…", partial(time_and_place.move_party, session))
        menu.addSeparator()
        add("Create an advantage…", partial(commands.create_advantage, session), system="wealth")
        add("Create a reservoir…", later("dialogs.reservoirs.create_reservoir"), system="reservoirs")
        add("Treasure chest…", later("dialogs.reservoirs.treasure_chest"), system="reservoirs")
        add("Notable enemy…", later("dialogs.reservoirs.notable_enemy"), system="reservoirs")
        add("Payment…", later("dialogs.payment.payment"), system="reservoirs")
        add("Find an item…", later("dialogs.reservoirs.find_item"), system="reservoirs")
        add("Short rest…", later("dialogs.points.rest", "short"), system="points")
        add("Long rest…", later("dialogs.points.rest", "long"), system="points")
        add("New story…", later("dialogs.points.new_story"), system="points")
        menu.addSeparator()
        add("Calendar and date…", later("dialogs.calendar.edit_calendar"))
        settings = add("Campaign settings…", later("dialogs.campaign.edit_settings"), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _view(self) -> None:
        window, preferences = self.window, self.session.preferences
        menu = window.menuBar().addMenu("&View")
        for number, (name, tab) in enumerate(TABS.items()):
            if number:
                show = partial(window.tabs.show_tab, name)
                self._add(menu, name, show, f"Ctrl+{number}", always=name == "Cost Chart", system=tab.system)
        menu.addSeparator()
        self._add(menu, "Player window", window.show_players, "Ctrl+Shift+P")
        menu.addSeparator()
        schemes = {f"Theme: {words}": scheme for scheme, words in theme.SCHEMES.items()}
        sizes = {f"Text size: {size}%": size for size in theme.TEXT_SIZES}
        for title, setting, options in (("Theme", "scheme", schemes), ("Text size", "text_size", sizes)):
            submenu, group = menu.addMenu(title), QActionGroup(self)
            for name, value in options.items():
                command = self._add(submenu, name, partial(window.set_look, setting, value), always=True)
                command.setText(name.partition(": ")[2])
                command.setCheckable(True)
                command.setChecked(getattr(preferences, setting) == value)
                group.addAction(command)

    def _help(self) -> None:
        menu = self.window.menuBar().addMenu("&Help")
        self._add(menu, "Rules and shortcuts", self._later("shell.help.show_manual"), "F1", always=True)
        if sys.platform == "linux":
            self._add(menu, "Add to the applications menu", self._later("shell.desktop.install"), always=True)
        about = self._add(menu, "About GM Tool", self._later("shell.help.show_about"), always=True)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _list_recent(self) -> None:
        paths = map(Path, self.session.preferences.recent)
        fill_menu(
            self._recent,
            [(f"{path.stem} – {path.parent}", partial(self.window.files.open, path)) for path in paths],
        )
