"""Kept, used up or lasting, in words and from words."""

import re

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.model.records import Lasts
from gm_tool.words import counted

USUAL: tuple[Lasts, ...] = ("kept", "used up", 1, 7, "a month")
_NAMED: dict[str, Lasts] = {
    "kept": "kept",
    "used up": "used up",
    "a month": "a month",
    "1 month": "a month",
    "month": "a month",
}


def lasts_in_words(lasts: Lasts) -> str:
    return counted(lasts, "day") if isinstance(lasts, int) else lasts


def typed_lasts(text: str) -> Lasts:
    plain = " ".join(text.casefold().replace(",", "").split()).removeprefix("lasts ")
    if plain in _NAMED:
        return _NAMED[plain]
    if found := re.fullmatch(r"(\d{1,5}|an?)(?: ?(day|week)s?)?", plain):
        count = int(found[1]) if found[1].isdigit() else int(bool(found[2]))
        if 1 <= (days := count * (7 if found[2] == "week" else 1)) <= limits.SKIP_DAYS:
            return days
    raise Refusal(f"“{text[:40]}” is not kept, used up, a month, or 1 to {limits.SKIP_DAYS:,} days.")
