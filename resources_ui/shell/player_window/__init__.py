"""The window that the players see."""

from resources_ui.shell.player_window.window import PlayerWindow as PlayerWindow
