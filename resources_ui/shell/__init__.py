"""The main window and everything around the tabs."""

from typing import TYPE_CHECKING

from resources_ui.lazy import modules_of

if TYPE_CHECKING:
    from resources_ui.shell import player_window as player_window
    from resources_ui.shell import quick_actions as quick_actions
    from resources_ui.shell import restore as restore
    from resources_ui.shell import suggestion_list as suggestion_list
    from resources_ui.shell import welcome as welcome
else:
    __getattr__ = modules_of(__name__)
