"""Reservoirs' share of a whole character's form."""

import re

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import GENERAL_RESOURCE, Character, Reservoir
from gm_tool.model.typed_sheet import Box, TypedLine, number_field, pieces_of, within
from gm_tool.reservoirs.daily import row_of
from gm_tool.reservoirs.using import named
from gm_tool.words import capitalised, dice

_DICE = r"(?P<dice>\d+)(?: ?(?:dice|die|d\d{0,3}))?"
_FORMS = (
    re.compile(rf"(?P<name>.*?[^\s:=(×–—-])(?:\s*[:=(×]\s*|\s+[-–—]\s+|\s+x\s*|\s+){_DICE}\)?", re.I),
    re.compile(rf"{_DICE}(?: ?[x×])? (?:of )?(?P<name>.+)", re.I),
)
_GENERAL = ("general", "general resource", "general resources")


def _reservoirs(draft: Draft, character: Character, line: TypedLine) -> str:
    pieces = pieces_of(re.sub(r",(?= \d+(?: dice| die)?$)", "", line.text))
    return "; ".join(_one(draft, character, piece, line.secret) for piece in pieces)


def _one(draft: Draft, character: Character, text: str, secret: bool) -> str:
    if not (match := next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)):
        raise Refusal("Give its name and its dice, as in “Water 4”.")
    campaign, name, count = draft.campaign, match["name"], within(match["dice"], limits.COUNT)
    if name.casefold() in _GENERAL:
        draft.put(replace(campaign.general_resource(character.id), dice=count, secret=secret))
        return f"{GENERAL_RESOURCE}: {dice(count)}"
    if named(campaign, character.id, name):
        raise Refusal(f"{capitalised(name)} is listed twice.")
    name = next((each.name for each in row_of(campaign, name)), capitalised(name))
    draft.add(Reservoir(name=name, owner=character.id, dice=count, secret=secret))
    return f"{name}: {dice(count)}"


BOXES = [
    Box("Reservoirs", "General Resource 5\nWater 4", _reservoirs),
    number_field("Wisdom", limits.LEVEL, lambda who, number: replace(who, wisdom=number)),
]
