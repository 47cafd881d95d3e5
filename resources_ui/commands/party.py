"""Characters, game sessions and the campaign as a whole."""

from gm_tool.model.records import Character
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot

COMMANDS = CommandSet()

COMMANDS.add(
    "New game session…",
    lambda s: dialogs.journal.new_game_session(s),
    Menu.TABLE,
    "Ctrl+G",
    button=Spot("party"),
)
EDIT_GAME_SESSION = COMMANDS.add(
    "Edit a game session…", lambda s: dialogs.journal.edit_game_session(s), Menu.TABLE
)
COMMANDS.add(
    "Write in the journal…",
    lambda s: dialogs.journal.write_line(s),
    Menu.TABLE,
    "Ctrl+J",
    button=Spot("history", "Write…"),
)
ADD_CHARACTER = COMMANDS.add(
    "Add a character…",
    lambda s: dialogs.new_character.add_character(s),
    Menu.TABLE,
    "Ctrl+Shift+N",
    button=Spot("party"),
)
BRING_IN = COMMANDS.add("Bring in a party…", lambda s: dialogs.new_character.bring_in_a_party(s), Menu.TABLE)
COPY_IN = COMMANDS.add("Copy in characters…", lambda s: dialogs.other_campaign.copy_in(s), Menu.TABLE)
COMMANDS.add(
    "Duplicate the selected character",
    lambda s: dialogs.other_campaign.duplicate(s),
    Menu.TABLE,
    when=lambda s: s.character,
)
EDIT_CHARACTER = COMMANDS.add(
    "Edit the selected character…",
    lambda s: dialogs.characters.edit_character(s, s.someone),
    Menu.TABLE,
    "Ctrl+E",
    button=Spot("ledger", "Edit…"),
)
COMMANDS.add("Calendar and date…", lambda s: dialogs.calendar.edit_calendar(s), Menu.SETTINGS)
SETTINGS = COMMANDS.add(
    "Campaign settings…",
    lambda s: dialogs.campaign.edit_settings(s),
    Menu.SETTINGS,
    "Ctrl+,",
)

COMMANDS.on(Character, "Open the ledger", lambda s, character: s.show_ledger(character.id))
