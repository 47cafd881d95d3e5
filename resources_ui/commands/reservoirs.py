from gm_tool.model.records import Belonging, Reservoir
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot

COMMANDS = CommandSet("reservoirs")
_BUTTON = Spot("reservoirs")

COMMANDS.add(
    "Create a reservoir…",
    lambda s: dialogs.reservoirs.create_reservoir(s),
    Menu.RULES,
    button=Spot("reservoirs", "Create reservoir…", "primary"),
)
COMMANDS.add("Treasure chest…", lambda s: dialogs.reservoirs.treasure_chest(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Notable enemy…", lambda s: dialogs.reservoirs.notable_enemy(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Payment…", lambda s: dialogs.payment.payment(s), Menu.RULES, button=_BUTTON)
COMMANDS.add("Find an item…", lambda s: dialogs.reservoirs.find_item(s), Menu.RULES, button=_BUTTON)

COMMANDS.on(Reservoir, "Use portions…", lambda s, held: dialogs.reservoirs.use_portions(s, held))
COMMANDS.on(Reservoir, "Refill…", lambda s, held: dialogs.reservoirs.refill(s, held))
COMMANDS.on(Reservoir, "Spend at a Risk…", lambda s, held: dialogs.reservoirs.spend(s, held))
COMMANDS.on(Reservoir, "Edit…", lambda s, held: dialogs.edit_reservoir.edit_reservoir(s, held))
COMMANDS.on(Belonging, "It runs short…", lambda s, item: dialogs.reservoirs.run_short(s, item))
