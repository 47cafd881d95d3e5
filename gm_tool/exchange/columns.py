"""What a list's columns are, going by what they hold."""

import re
from itertools import pairwise

from gm_tool.exchange.headings import hint
from gm_tool.exchange.layouts import Layout
from gm_tool.exchange.prices import amounts_in

ROLES = ("name", "price", "level", "difficulty", "category", "notes", "lasts", "hidden", "written")
COIN_TABLE = "a table of coins"


def recognise(layout: Layout) -> None:
    if layout.grid and min(layout.grid):
        return layout.assign(min(layout.grid) - 1, "level")
    found = {at: (hint(layout.header.at(at)) or "none", layout.kind(at)) for at in layout.span}
    if found[0][1] == "numbers" and _is_die(layout, found[0][0]):
        layout.left_out = "a die table"
        found = {at: each for at, each in found.items() if at and (layout.header.cells or len(found) < 4)}

    def having(hints: str, *kinds: str) -> list[int]:
        free = (at for at in found if at not in layout.columns.values())
        return [at for at in free if found[at][0] in hints.split() and (not kinds or found[at][1] in kinds)]

    def where(hints: str, pattern: str) -> list[int]:
        return [at for at in having(hints) if re.search(pattern, "\n".join(layout.values(at)))]

    def give(role: str, candidates: list[int]) -> None:
        layout.columns |= dict.fromkeys([role], candidates[0]) if candidates else {}

    priced = [
        at for at in having("price") if found[at][1] != "dots" and any(map(amounts_in, layout.values(at)))
    ]
    priced = priced or having("coin", "numbers", "money")[:1]
    give("level", where("level", r"[\d•●★]") or having("level price" + " none" * (not priced), "dots"))
    if priced and found[priced[0]][1] == "numbers":
        priced += having("none", "money")  # an "XP cost" may stand beside the price
    elif not priced and "level" not in layout.columns:
        # Plain numbers, or a unit that may be a weight, are prices only where no other column could be.
        layout.maybe = having("none", "numbers", "amounts")
        sure = having("none", "amounts") or not (layout.header.cells or having("none", "figures"))
        priced = having("none", "money") or (layout.maybe if sure else [])
    if len(priced) == 1:
        give("price", priced)
    layout.maybe = priced or layout.maybe

    # Names seldom repeat. A "Type" or a "Description" serves only where nothing else comes before it.
    variety = {
        at: len(set(its := layout.values(at))) / len(its)
        for at in having("none type notes currency", "words")
    }
    varied = [at for at in variety if variety[at] >= 0.6 * max(0.8, *variety.values())]
    first = [at for at in varied if found[at][0] == "none" or (at == 0 and variety[at] == 1)]
    give("name", where("name", r"[^\d\n]") or first or varied or having("name"))
    if layout.columns.get("name") == 0 and found[0][0] == "currency":
        layout.left_out = COIN_TABLE
    for role in ("category", "notes", "lasts", "hidden", "written"):
        give(role, having(role))
    # Another game's difficulties run higher than ours, and its types are kinds of damage.
    theirs = where("difficulty", r"9|[1-9]\d|[^\W\d]") if "price" in layout.columns else []
    give("difficulty", [at for at in having("difficulty") if at not in theirs])
    if (
        "category" not in layout.columns
        and not having("damage")
        and not where("type", "(?i)piercing|slashing")
    ):
        give("category", where("type", r"[^\W\d]{3}|[^\x00-\u2e7f]"))
    return None


def _is_die(layout: Layout, hinted: str) -> bool:
    """Its faces rise row by row. So may the levels of a short list, and prices that say what they are."""
    faces = [
        int(face[0]) for text in layout.values(0) if (face := re.match(r"\d{1,5}", text)) and int(face[0])
    ]
    enough = hinted not in ("price", "coin") and len(faces) > (6 if hinted == "level" else 1)
    return enough and all(lower < higher for lower, higher in pairwise(faces))
