from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu

COMMANDS = CommandSet()

NEXT_DAY = COMMANDS.add("Next day", lambda s: dialogs.time_and_place.pass_time(s, 1), Menu.TIME, "Ctrl+D")
NEXT_WEEK = COMMANDS.add("+1 week", lambda s: dialogs.time_and_place.pass_time(s, 7))
NEXT_MONTH = COMMANDS.add("Next month", lambda s: dialogs.time_and_place.next_month(s), Menu.TIME)
SKIP = COMMANDS.add("Skip ahead…", lambda s: dialogs.time_and_place.skip_ahead(s), Menu.TIME, "Ctrl+Shift+D")
MOVE = COMMANDS.add("Set the place…", lambda s: dialogs.time_and_place.move_party(s), Menu.TIME)
