"""One folder to a tab. A tab imports neither another tab nor the shell."""

from typing import TYPE_CHECKING

from resources_ui.lazy import modules_of

if TYPE_CHECKING:
    from resources_ui.tabs import calendar as calendar
    from resources_ui.tabs import cost_chart as cost_chart
    from resources_ui.tabs import ledgers as ledgers
    from resources_ui.tabs import party as party
    from resources_ui.tabs import points as points
    from resources_ui.tabs import reservoirs as reservoirs
else:
    __getattr__ = modules_of(__name__)
