"""The journal: its lines, and the ways in which it leaves the program."""

from gm_tool.views.ledger import LedgerLine
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot

COMMANDS = CommandSet()

COMMANDS.add("Export the ledgers…", lambda s: dialogs.exports.export_ledgers(s), Menu.EXCHANGE)
COMMANDS.add("Copy a recap…", lambda s: dialogs.exports.copy_recap(s), Menu.CLIPBOARD)
COMMANDS.add(
    "Print ledger…", lambda s: dialogs.print_preview.open_printing(s, only=s.selected), button=Spot("ledger")
)

NOTES = COMMANDS.on(LedgerLine, "Notes and secrecy…", lambda s, line: dialogs.entries.edit_notes(s, line))
REVERSE = COMMANDS.on(LedgerLine, "Reverse…", lambda s, line: dialogs.entries.reverse_entry(s, line))
COMMANDS.on(
    LedgerLine,
    "Edit its game session…",
    lambda s, line: dialogs.journal.edit_game_session(s, line.entry.session),
)
