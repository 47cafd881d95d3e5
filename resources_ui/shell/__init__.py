"""The main window and everything around the tabs."""

from typing import TYPE_CHECKING

from resources_ui.lazy import modules_of

if TYPE_CHECKING:
    from resources_ui.shell import quick_actions as quick_actions
    from resources_ui.shell import suggestion_list as suggestion_list
else:
    __getattr__ = modules_of(__name__)
