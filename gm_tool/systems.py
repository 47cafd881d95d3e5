"""The one list of the rule systems."""

from gm_tool.points.system import Points
from gm_tool.reservoirs.system import Reservoirs
from gm_tool.wealth.system import Wealth

RULE_SYSTEMS = (Wealth(), Reservoirs(), Points())
