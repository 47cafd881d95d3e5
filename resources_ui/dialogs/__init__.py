"""The dialogs, and the parts of them that tabs share."""

from typing import TYPE_CHECKING

from resources_ui.lazy import modules_of

if TYPE_CHECKING:
    from resources_ui.dialogs import advantage as advantage
    from resources_ui.dialogs import basket as basket
    from resources_ui.dialogs import belongings as belongings
    from resources_ui.dialogs import calendar as calendar
    from resources_ui.dialogs import campaign as campaign
    from resources_ui.dialogs import characters as characters
    from resources_ui.dialogs import costs as costs
    from resources_ui.dialogs import edit_reservoir as edit_reservoir
    from resources_ui.dialogs import enemies as enemies
    from resources_ui.dialogs import entries as entries
    from resources_ui.dialogs import exports as exports
    from resources_ui.dialogs import fate_roll as fate_roll
    from resources_ui.dialogs import features as features
    from resources_ui.dialogs import help as help
    from resources_ui.dialogs import journal as journal
    from resources_ui.dialogs import library as library
    from resources_ui.dialogs import loot as loot
    from resources_ui.dialogs import new_character as new_character
    from resources_ui.dialogs import other_campaign as other_campaign
    from resources_ui.dialogs import payment as payment
    from resources_ui.dialogs import places as places
    from resources_ui.dialogs import plans as plans
    from resources_ui.dialogs import points as points
    from resources_ui.dialogs import price_list as price_list
    from resources_ui.dialogs import print_preview as print_preview
    from resources_ui.dialogs import reservoirs as reservoirs
    from resources_ui.dialogs import sale as sale
    from resources_ui.dialogs import sheet_boxes as sheet_boxes
    from resources_ui.dialogs import stunts as stunts
    from resources_ui.dialogs import supplies as supplies
    from resources_ui.dialogs import task_form as task_form
    from resources_ui.dialogs import time_and_place as time_and_place
    from resources_ui.dialogs import wealth as wealth
else:
    __getattr__ = modules_of(__name__)
