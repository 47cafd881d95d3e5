"""What the columns of each list are, going by what they hold."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from gm_tool.exchange.layouts import SAMPLE, Column, Layout
from gm_tool.exchange.prices import amounts_in, is_amount

# A type is another game's category: it sorts new goods, as a heading does, but moves nothing of ours.
ROLES = ("name", "price", "level", "difficulty", "category", "type", "notes", "lasts", "hidden", "written")
_SPELLED_OUT = re.compile(r"[^\W\d]{4}|[a-z]{2}|[^\x00-\u2e7f]")  # as the codes “P” and “SMG” are not
_KEY = re.compile(r"_|://|\?\w+=|^[a-z\d]+-[a-z\d]+-")  # what a program knows a thing by


def recognise(layouts: list[Layout]) -> None:
    # One row cannot show which column repeats, but such tables under the same headings can together.
    alike = defaultdict[object, list[Column]](list)
    for layout in (each for each in layouts if len(each.body) == 1 and each.header.cells):
        for column in layout.columns:
            alike[tuple(layout.header.cells), column.at].append(column)
    for columns in alike.values():
        variety = len({it.cells[0] for it in columns}) / len(columns)
        for column in columns:
            column.variety = variety
    for layout in layouts:
        _give_roles(layout)


def _give_roles(layout: Layout) -> None:
    if layout.grid and min(layout.grid):
        _give(layout, "level", layout.columns[min(layout.grid) - 1 :])
        return
    if layout.columns and _is_a_die(layout.columns[0]):
        # With no header, a wide table is several die tables side by side.
        for column in layout.columns[: None if layout.columns[3:] and not layout.header.cells else 1]:
            column.hint = "die"
    _give_cost(layout)
    _give(layout, "name", _names(layout))
    for role in ("category", "notes", "lasts", "hidden", "written"):
        _give(layout, role, _spare(layout, role))
    # Another game's difficulties run higher than ours, and its types are kinds of damage.
    theirs = _spare(layout, "difficulty", holding=r"9|[1-9]\d|[^\W\d]") if "price" in layout.roles else []
    _give(layout, "difficulty", [it for it in _spare(layout, "difficulty") if it not in theirs])
    _give_type(layout)


def _give_cost(layout: Layout) -> None:
    priced = [it for it in _spare(layout, "price") if any(map(amounts_in, it.values))]
    priced = priced or _spare(layout, "coin currency", "numbers money")[:1]
    # A “Price” stands for a “Resale price” beside it, and a “Cost” for a “Cost in pence”.
    priced = [it for it in priced if all({*it.words} <= {*other.words} for other in priced)] or priced
    dots = _spare(layout, "level price" if priced else "level price none", "dots")
    _give(layout, "level", _spare(layout, "level", holding=r"(?m)^\W?\d|[•●★]") or dots)
    if priced and priced[0].kind == "numbers":
        priced += _spare(layout, "none", "money")  # an "Upkeep cost" may stand beside the price
    elif not priced and "level" not in layout.roles:
        # Plain numbers, or a unit that may be a weight, are prices only where no other column could be.
        layout.maybe = _spare(layout, "none", "numbers amounts")
        # Most rows have an amount there, as they have not under "Tags" with a few “5 uses”.
        rows = [row for row in layout.body[:SAMPLE] if row.filled > 1]
        amounts = _spare(layout, "none", "amounts")
        full = any(sum(is_amount(row.at(it.at)) for row in rows) * 2 > len(rows) for it in amounts)
        sure = full or not (layout.header.cells or _spare(layout, "none", "figures"))
        priced = _spare(layout, "none", "money") or (layout.maybe if sure else [])
    _give(layout, "price", [] if priced[1:] else priced)
    layout.maybe = priced or layout.maybe


def _names(layout: Layout) -> list[Column]:
    """Names seldom repeat. A "Type" or a "Description" serves only where nothing comes before it."""
    calibres = _spare(layout, "none goods", holding=r"(?m)^[.+]\d+ ?[^\W\d]")  # “.44 Magnum” is no sum
    models = _spare(layout, "goods", holding=r"(?m)^[^\W\d]+\d")  # nor is “P90”
    wordy = [it for it in calibres + models if it.at == 0]
    wordy += _spare(layout, "none goods type notes currency", "words")
    varied = [it for it in wordy if it.variety >= 0.6 * max(0.8, *(each.variety for each in wordy))]
    goods = [it for it in varied if it.hint == "goods"]
    first = [it for it in varied if not it.hint or (it.at == 0 and it.variety == 1)]
    first.sort(key=lambda it: (_mostly(_KEY, it), it.at > 0 and not it.heading))
    if found := _spare(layout, "name", holding=r"[^\d\n]") or goods or first or varied:
        return found
    # Beside a price, and with no words anywhere, “20 arrows” will do for a name.
    priced = "price" in layout.roles or any(it.hint == "price" for it in layout.maybe)
    may_do = priced and not layout.has_a_die
    lettered = _spare(layout, "none goods level", holding=r"[^\W\d]") if may_do else []
    apt = [it for it in lettered if it.at == 0 or (it.kind != "money" and it.variety > 0.7)]
    return _spare(layout, "name") or apt


def _give_type(layout: Layout) -> None:
    """Not by codes, figures or kinds of damage. With no title, any column that groups rows will do."""
    stats = _spare(layout, "none type", holding=r"(?i)piercing|slashing|\d\.\d")
    apt = [it for it in _spare(layout, "none type") if it not in stats and _mostly(_SPELLED_OUT, it)]
    typed = [] if _spare(layout, "damage") else [it for it in apt if it.hint == "type"]
    _give(layout, "type" if "price" in layout.roles else "category", typed)
    if not (layout.title or "category" in layout.roles):
        _give(layout, "type", [it for it in apt if it.kind == "words" and _in_runs(layout.filled_down(it))])


def _in_runs(cells: list[str]) -> bool:
    """Each of a few words fills one run of rows."""
    runs = [text for text, _ in groupby(cells)]
    return 2 < len(runs) == len(set(runs)) <= len(cells) / 2 and all(0 < len(text) < 60 for text in runs)


def _is_a_die(column: Column) -> bool:
    """Most faces, or ranges of them, follow the one before. So may levels and prices that say so."""
    faces = [re.findall(r"[1-9]\d{0,4}", text) for text in column.values if column.kind == "numbers"]
    steps = [int(after[0]) - int(before[-1]) for before, after in pairwise(filter(None, faces))]
    return steps.count(1) * 2 > len(steps) and column.hint not in ("price", "coin", "level")


def _spare(layout: Layout, hints: str, kinds: str = "", holding: str = "") -> list[Column]:
    """The columns with no role yet that have one of these hints and kinds, and a match among their values."""
    found = (it for it in layout.spare if (it.hint or "none") in hints.split())
    found = (it for it in found if not kinds or it.kind in kinds.split())
    return [it for it in found if re.search(holding, "\n".join(it.values))]


def _give(layout: Layout, role: str, candidates: list[Column]) -> None:
    if candidates and role not in layout.roles:
        layout.assign(candidates[0], role)


def _mostly(pattern: re.Pattern[str], column: Column) -> bool:
    return sum(bool(pattern.search(text[:200])) for text in column.values) * 2 > len(column.values)
