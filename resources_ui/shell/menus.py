"""The menu bar. Its commands are also what the quick bar finds by name."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from resources_ui import keys
from resources_ui.commands.declaring import Menu, WindowCommand
from resources_ui.session import Session
from resources_ui.shell.campaign_files import CampaignFiles
from resources_ui.shell.commands import MENU_BAR
from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.text import MenuItem, Press, fill_menu, literal


class Available(NamedTuple):
    name: str
    menu: str
    press: Press


class Menus(QObject):
    def __init__(self, bar: QMenuBar, session: Session, files: CampaignFiles) -> None:
        super().__init__(bar)
        self._session, self._files = session, files
        self.items: dict[WindowCommand, MenuItem] = {}
        menus = {title: bar.addMenu(title) for title in dict.fromkeys(group.title for group in Menu)}
        for group, commands in MENU_BAR.items():
            menu = menus[group.title]
            if group.submenu:
                menu = menu.addMenu(group.submenu)
            elif not menu.isEmpty():
                menu.addSeparator()
            self._fill(menu, commands)
            if group is Menu.RECENT:
                self._recent = menu
                menu.aboutToShow.connect(self._list_recent)
        for menu in bar.findChildren(QMenu):
            ignore_held_keys(menu)
            menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        session.changed.connect(self.refresh)
        self.refresh()

    def available(self) -> list[Available]:
        """Each command that can be run now."""
        return [
            Available(
                ": ".join(filter(None, [group.submenu, command.name.rstrip("…")])),
                group.title.replace("&", ""),
                self.items[command].trigger,
            )
            for group, commands in MENU_BAR.items()
            for command in commands
            if command.applies(self._session)
        ]

    def refresh(self) -> None:
        for command, item in self.items.items():
            item.setVisible(command.shown(self._session))
            item.setEnabled(command.applies(self._session))
            if command.label:
                item.setText(literal(command.label(self._session)))
            if command.checked:
                item.setChecked(command.checked(self._session))

    def _fill(self, menu: QMenu, commands: list[WindowCommand]) -> None:
        alternatives = QActionGroup(menu)
        for command in commands:
            item = self.items[command] = MenuItem(
                self._session.window, command.name, command.press(self._session)
            )
            item.setShortcuts(keys.bound(command.keys))
            item.setMenuRole(command.role)
            menu.addAction(item)
            if command.checked:
                item.setCheckable(True)
                alternatives.addAction(item)

    def _list_recent(self) -> None:
        paths = map(Path, self._session.preferences.recent)
        fill_menu(
            self._recent,
            [(f"{path.stem} – {path.parent}", partial(self._files.open, path)) for path in paths],
        )
