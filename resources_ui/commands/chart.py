"""The cost chart."""

from gm_tool.model.records import Cost
from gm_tool.wealth import chart
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.widgets.text import shortened

COMMANDS = CommandSet("wealth")

COMMANDS.add(
    "Add an item…", lambda s: dialogs.costs.edit_cost(s, Cost(name="", level=2)), button=Spot("chart")
)
COMMANDS.add(
    "Import a price list…",
    lambda s: dialogs.price_list.pick_price_list(s),
    Menu.EXCHANGE,
    button=Spot("chart"),
)
COMMANDS.add(
    "Export the cost chart…", lambda s: dialogs.exports.export_chart(s), Menu.EXCHANGE, needs_campaign=False
)
PASTE = COMMANDS.add("Paste a price list…", lambda s: dialogs.price_list.paste_price_list(s), Menu.CLIPBOARD)
COMMANDS.add("Reset to the standard chart", lambda s: s.act(chart.reset_chart), button=Spot("chart"))

COMMANDS.on(
    Cost, lambda _, cost: f"Edit {shortened(cost.name)}…", lambda s, cost: dialogs.costs.edit_cost(s, cost)
)
COMMANDS.on(
    Cost,
    lambda _, cost: f"{'Show' if cost.hidden else 'Hide'} {shortened(cost.name)}",
    lambda s, cost: s.act(chart.hide_cost, cost, not cost.hidden),
)
