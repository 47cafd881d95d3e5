"""Points' share of a whole character's form."""

import re

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import RESOURCES, Character, Resource
from gm_tool.model.typed_sheet import Box, TypedLine, within
from gm_tool.points import library
from gm_tool.points.limits import limits_of
from gm_tool.points.rests import at_the_opening
from gm_tool.points.typed_features import line_of
from gm_tool.words import listed

_NAMES: dict[str, Resource] = {each: each for each in RESOURCES} | {"favour": "favor"}
_NAME = rf"(?P<name>{'|'.join(_NAMES)})"
_NUMBERS = r"(?P<held>\d+)(?:\s*(?:/|of|out of|:|\((?:max|limit))\s*(?P<limit>\d+)\)?)?"
_FORMS = (re.compile(rf"{_NAME}[\s:=×]*{_NUMBERS}", re.I), re.compile(rf"{_NUMBERS} {_NAME}", re.I))
_A_POTION = re.compile(rf": restores \d+ {_NAME}(?:$|\.)", re.I)


def _feature(draft: Draft, character: Character, line: TypedLine) -> str:
    text = line.text if ":" in line.text else re.sub(r" [-–—] | \((?=\d+ \D.*\)$)", ": ", line.text, count=1)
    text = text.removesuffix(")") if text.count(")") > text.count("(") else text
    definition, count = library.meant(draft.campaign, library.read_feature(text))
    library.hand(draft, character, definition, count, line.secret)
    # A limit that it raises starts full where the house rule says so.
    draft.put(at_the_opening(draft.campaign, character))
    return f"{count} × " * (count > 1) + line_of(definition)


def _points(draft: Draft, character: Character, line: TypedLine) -> str:
    form = next((each for each in _FORMS if not each.sub("", line.text).strip(" ,;|·.")), None)
    if form is None:
        names = listed((each.title() for each in RESOURCES), "or")
        raise Refusal(f"Give {names}, with the points and the limit, as in “Mana 2 of 4”.")
    return "; ".join(_one(draft, draft.now(character), match) for match in form.finditer(line.text))


def _one(draft: Draft, character: Character, match: re.Match[str]) -> str:
    """A sheet shows the limit with what features add to it. A lone number raises the limit if it must."""
    resource, held = _NAMES[match["name"].casefold()], within(match["held"], limits.COUNT)
    name, whole = resource.title(), limits_of(draft.campaign, character)[resource]
    raised = whole - character.limits[resource]
    limit = within(match["limit"], limits.COUNT) if match["limit"] else max(held, whole)
    if resource == "momentum" and character.gms_own:
        raise Refusal("The GM’s own characters have no Momentum, and pay with Tension.")
    if held > limit:
        raise Refusal(f"{name} cannot be above its limit.")
    if limit < raised:
        raise Refusal(f"Their features alone raise the {name} limit to {raised}.")
    holding = character.holding(character.held.but(resource, held))
    draft.put(replace(holding, limits=character.limits.but(resource, limit - raised)))
    return f"{name} {held} of {limit}" + f" ({raised} from features)" * bool(raised)


BOXES = [
    Box("Features", "Fireball: 3 Mana\n2 Mana potions: restores 3 Mana", _feature, claims=_A_POTION.search),
    Box("Points", "Mana 2 of 4\nStamina 3/3", _points, ("points and limits",), secrets=False),
]
