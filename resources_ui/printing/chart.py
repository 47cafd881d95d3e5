"""The cost chart: a grid while it is short, and an index in columns once it is long."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtGui import QPageSize

from gm_tool.search import fold
from gm_tool.views.price_sheet import PriceSheet
from gm_tool.wealth.sheet import SPENDING_REMINDER
from resources_ui.printing.layout import GAP, Flow
from resources_ui.printing.pages import Booklet, Printout, Rule, Steps
from resources_ui.printing.parts import masthead
from resources_ui.printing.typesetting import Style

_MOST_IN_LISTS, _MOST_IN_A_GRID, _MOST_DIFFICULTIES = 50, 120, 5
_COLUMNS, _AT_A_TIME = 3, 500


def cost_chart(sheet: PriceSheet, paper: QPageSize) -> Printout:
    out = Printout(sheet.title, paper)
    flow, styles = Flow.opening(out, Booklet(f"{sheet.title} · {sheet.campaign}")), out.styles
    masthead(flow, sheet.title, sheet.campaign)
    flow.heading("The spending roll")
    for case in SPENDING_REMINDER:
        _cells(flow, [(1, styles.strong), (5, styles.body)], case)
    count = sum(map(len, sheet.names.values()))
    is_short = count <= _MOST_IN_A_GRID and len(sheet.difficulties) <= _MOST_DIFFICULTIES
    if sheet.local and is_short:
        flow.heading("Local goods and prices")
        for each in sheet.local:
            start = [(styles.strong, each.name), (styles.faint, f"  {each.remarks}")]
            flow.row(start, [(styles.body, f"level {each.level}, difficulty {each.difficulty}")])
    if sheet.lacking:
        flow.heading("Not sold here")
        flow.row([(styles.body, "; ".join(sorted(sheet.lacking, key=fold)))])
    flow.heading("What things cost")
    if is_short:
        _grid(flow, sheet)
    else:
        out.rest = _index(flow, sheet)
    return out


def _grid(flow: Flow, sheet: PriceSheet) -> None:
    styles, share = flow.styles, 14 / len(sheet.difficulties)
    heads = ["Level", *(f"Difficulty {each}" for each in sheet.difficulties)]
    _cells(flow, [(1, styles.small_faint), *((share, styles.small_faint) for _ in sheet.difficulties)], heads)
    between = "\n" if sum(map(len, sheet.names.values())) <= _MOST_IN_LISTS else "; "
    for level in sheet.levels:
        names = [between.join(sorted(sheet.names[level, each], key=fold)) for each in sheet.difficulties]
        _cells(flow, [(1, styles.subtitle), *((share, styles.body) for _ in names)], [str(level), *names])


def _cells(flow: Flow, columns: Sequence[tuple[float, Style]], texts: Sequence[str]) -> None:
    def fill(unit: float, row: Flow) -> None:
        row.y += row.padding
        parts, offset = [], 0
        for (share, style), text in zip(columns, texts, strict=True):
            parts.append(row.part(offset, round(share * unit) - GAP))
            parts[-1].paragraph((style, text))
            offset += round(share * unit)
        row.beside(parts, Rule.pencil)

    filling = partial(fill, flow.width / sum(share for share, _ in columns))
    flow.make_room(flow.height_of(filling))
    filling(flow)


def _index(flow: Flow, sheet: PriceSheet) -> Steps:
    """By name, down each column in turn."""
    styles, leading = flow.styles, flow.styles.small.leading
    remarks = {(each.name, each.level): each.remarks for each in sheet.local}
    goods = sorted((fold(name), name, *price) for price, names in sheet.names.items() for name in names)

    def key() -> None:
        flow.y += 20
        flow.paragraph((styles.small_strong, "Level"), (styles.small_faint, " / difficulty"), right=True)
        flow.y += 30

    key()
    flow.padding, flow.on_new_page = 7, key
    flow.run_in_columns(_COLUMNS, 170)
    done = 0
    for letter, alike in groupby(goods, key=lambda each: each[0][:1].upper()):
        # Other scripts have too many first characters for each to be a heading.
        if letter.isupper():
            flow.y += 50 * bool(done)
            flow.make_room(leading * 4)
            flow.lines([[(styles.strong, 0, letter)]], [], leading, Rule.firm)
        for _, name, level, difficulty in alike:
            remark = remarks.get((name, str(level)), "")
            start = [(styles.small, name), (styles.small_faint, remark and f"  {remark}")]
            end = [(styles.small_strong, str(level)), (styles.small_faint, f" / {difficulty}")]
            flow.lines(*flow.set_row(start, end, flow.width), leading, Rule.hair)
            if (done := done + 1) % _AT_A_TIME == 0:
                yield done / len(goods)
