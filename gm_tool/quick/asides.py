"""What may be said around any act: politeness, who does it, and the circumstances that become its note."""

from gm_tool.model.command import Command
from gm_tool.model.draft import Draft
from gm_tool.model.phrasing import AGENT, DEED, WHO
from gm_tool.model.slots import FreeText, OneOf
from gm_tool.quick.english import SETTINGS

CIRCUMSTANCE, MANNER = FreeText("circumstance", "marked"), FreeText("manner", "manner")
_THEIRS = FreeText("thing", "bare")
LINK = OneOf(
    "link",
    {"|".join(sorted(SETTINGS)) + "|because [of]|due to": "setting", "to|for|from|by|down|off": "purpose"},
)

OPENING = (
    "[ok|okay|alright|right|well|oh|um|uh|yeah] [so|and] [now|then|meanwhile|finally]"
    " [(can|could|would) you] [please|pls] [let 's|lets|let us]"
)
CLOSING = (
    f"[for {WHO}] [too|as well] [{LINK} {CIRCUMSTANCE}|{MANNER}]"
    " [[right|for] now|today|this (morning|evening)] [please|pls|thanks|thank you] [?] [?] [?]"
)

# Only ever one clause among others: "Zoë bribes the guard, risk 3".
ASIDE = Command(
    "Set the scene",
    [
        f"{WHO} {DEED}",
        f"({AGENT}|{WHO} 's {_THEIRS}) {DEED}",
        f"({'|'.join(sorted(SETTINGS))}) {CIRCUMSTANCE}",
    ],
    lambda said: Draft(said.campaign),
)
