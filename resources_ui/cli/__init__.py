"""The console companion. Only printing imports Qt."""

from typing import TYPE_CHECKING

from resources_ui.lazy import modules_of

if TYPE_CHECKING:
    from resources_ui.cli import campaigns as campaigns
    from resources_ui.cli import costs as costs
    from resources_ui.cli import handouts as handouts
    from resources_ui.cli import phrases as phrases
    from resources_ui.cli import price_lists as price_lists
else:
    __getattr__ = modules_of(__name__)
