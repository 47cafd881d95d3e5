"""Lines that could be read if the campaign counted the supply that they speak of."""

from gm_tool.model.command import Lack
from gm_tool.model.slots import FreeText
from gm_tool.reservoirs import commands, row_commands
from gm_tool.reservoirs.commands import CREATE_IT, SUPPLIES, SUPPLY

_USUAL = "water|food|rations|provisions"
_ANY = FreeText("supply", "unknown")

UNCOUNTED = Lack(
    SUPPLY,
    "|".join(
        phrase.replace(str(SUPPLIES), stand_in).replace(str(SUPPLY), stand_in)
        # Only a row's phrases are sure to be about a supply: "iris dances" has the form of "iris water".
        for module, stand_in in ((commands, f"({_USUAL})"), (row_commands, f"({_USUAL}|{_ANY})"))
        for command in module.COMMANDS
        for phrase in command.phrases
        if str(SUPPLY) in phrase or str(SUPPLIES) in phrase
    ),
    f"That supply is not counted yet. {CREATE_IT}",
)
