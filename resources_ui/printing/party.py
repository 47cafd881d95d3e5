"""The whole party on one page: a column for each character, and a row for each number."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import QLine
from PySide6.QtGui import QPageSize

from gm_tool.stats import Meter, Stat
from gm_tool.views.handout import Handout, Sheet
from gm_tool.views.party_grid import GridRow, party_grid
from resources_ui.printing.layout import Flow
from resources_ui.printing.pages import Booklet, Printout, Rule
from resources_ui.printing.parts import (
    LEGEND,
    footer_of,
    masthead,
    particulars,
    pips_of,
    printout_of,
    room_for_notes,
    stat_row,
)

# The scale, how many stand side by side, and whether aspects, stunts and features are listed.
_TRIES = (
    (1.0, 6, True),
    (0.85, 6, True),
    (0.75, 6, True),
    (0.85, 6, False),
    (0.7, 8, False),
    (0.55, 10, False),
)
_ROOM_FOR_DICE = 6


def party_sheet(handout: Handout, paper: QPageSize) -> Printout:
    """Shrinks until it fits one page, or would be too small to read."""
    party = handout.active
    for scale, most, with_lists in _TRIES:
        out = printout_of(handout, f"{handout.title} party", paper, scale)
        flow = Flow.opening(out, Booklet(footer_of(handout, "The party", LEGEND)))
        masthead(flow, "The party", "", handout)
        across = ceil(len(party) / ceil(len(party) / most)) if party else 1
        for start in range(0, len(party), across):
            _band(flow, party[start : start + across], max(across, 2), with_lists)
        lists = [each for each in (("Shared", handout.shared), ("Coming up", handout.coming)) if each[1]]
        columns = flow.columns(2, 200)
        for column, (title, stats) in zip(columns, lists, strict=False):
            column.heading(title)
            for stat in stats:
                stat_row(column, stat, _room(stat))
        flow.go_below(columns)
        if len(out.pages) == 1:
            break
    room_for_notes(flow)
    return out


def _band(flow: Flow, characters: Sequence[Sheet], across: int, with_lists: bool) -> None:
    styles, side, inset = flow.styles, flow.scaled(820), flow.scaled(45)
    width = (flow.width - side) // across

    def fill(title: str, cells: Sequence[Sheet | list[Stat]], rule: Rule, row: Flow) -> None:
        page, top = row.page, row.y
        row.y += row.padding
        head = row.part(0, side - inset)
        head.paragraph((styles.small_strong, title))
        parts = [row.part(side + at * width + inset, width - 2 * inset) for at in range(len(cells))]
        for part, cell in zip(parts, cells, strict=True):
            if isinstance(cell, Sheet):
                part.paragraph((styles.strong, cell.name))
                part.paragraph(
                    (styles.tiny_faint, (cell.byline + " · absent" * cell.absent).replace(" · ", "\n"))
                )
            else:
                for stat in cell:
                    _cell(part, stat, title)
        row.beside([head, *parts], rule)
        bottom = row.y if row.page is page else row.bottom
        page.rules[Rule.hair] += [QLine(each.left - inset, top, each.left - inset, bottom) for each in parts]

    flow.y += flow.scaled(110)
    rows: list[GridRow] = party_grid(characters, with_lists=with_lists)
    fills = [partial(fill, "", characters, Rule.firm)]
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        ends_a_system = following is None or following.system != row.system
        fills.append(partial(fill, row.title, row.cells, Rule.firm if ends_a_system else Rule.pencil))
    for each in fills:
        flow.make_room(flow.height_of(each))
        each(flow)


def _cell(flow: Flow, stat: Stat, row: str) -> None:
    styles, meter = flow.styles, stat.meter
    if meter is None:
        marks = [tag.text for tag in stat.tags if tag.tone in ("warn", "bad")]
        held = "●" * stat.boxes if stat.boxes <= _ROOM_FOR_DICE else f"● {stat.boxes:,}"
        # A cost of one resource is not worth breaking.
        extra = " ".join(filter(None, [stat.aside.replace(" ", "\N{NO-BREAK SPACE}", 1), held, *marks]))
        flow.paragraph(
            (styles.tiny, stat.title * (stat.title != row)), (styles.tiny_faint, extra and f" {extra}")
        )
        flow.y += flow.scaled(8)
        return
    indent = max(flow.scaled(120), round(styles.strong.width(str(meter.count))) + flow.scaled(30))
    flow.pitch = flow.scaled(94)
    across = max(1, (flow.width - indent + flow.pitch // 2) // flow.pitch)
    # In fives they are counted at a glance.
    across -= across % 5 if across > 5 else 0
    whole_rows = across * max(1, ceil(meter.count / across))
    pips, top = pips_of(stat, whole_rows * bool(_room(stat)), across * 3), flow.y
    flow.paragraph((styles.strong, str(Meter(meter.count) if pips else meter)))
    if pips and pips.total:
        flow.pips(pips, flow.left + indent, top + styles.strong.leading // 2, across)
        flow.y += (pips.total - 1) // across * flow.pitch
    flow.paragraph((styles.tiny_faint, particulars(replace(stat, boxes=0))))


def _room(stat: Stat) -> int:
    return _ROOM_FOR_DICE if stat.meter and stat.meter.shape == "dice" else 0
