"""A month, as boxes of one size with as many of their lines as fit."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPageSize

from gm_tool.views.handout import Handout
from gm_tool.views.month import MonthDay
from resources_ui.printing.layout import Flow
from resources_ui.printing.pages import Booklet, Printout, Shape
from resources_ui.printing.parts import footer_of, masthead, printout_of
from resources_ui.printing.typesetting import elided, set_lines

_INSET = 35


def month_page(handout: Handout, day: int, paper: QPageSize) -> Printout:
    month = handout.month(day)
    out = printout_of(handout, f"{handout.title} {month.title}", paper)
    flow, styles = (
        Flow.opening(out, Booklet(footer_of(handout, month.title, "• happened, » to come"))),
        out.styles,
    )
    masthead(flow, month.title, "", handout)
    flow.y += 100
    if any(month.weekdays):
        style = styles.small_strong
        for column, name in zip(flow.columns(len(month.weekdays), 0), month.weekdays, strict=True):
            name = elided(style, name, column.width - _INSET)
            flow.page.texts.append((style, column.left + _INSET, flow.y + style.ascent, name))
        flow.y += style.leading + 30
    leading = styles.tiny.leading
    height = max(leading * 8, min((flow.bottom - flow.y) // len(month.weeks), leading * 18))
    for week in month.weeks:
        flow.make_room(height)
        for column, it in zip(flow.columns(len(month.weekdays), 0), week, strict=True):
            if it:
                _box(column, it, height, it.day == month.today)
        flow.y += height
    return out


def _box(flow: Flow, day: MonthDay, height: int, is_today: bool) -> None:
    styles, left = flow.styles, flow.left + _INSET
    flow.page.shapes.append(Shape(QRect(flow.left, flow.y, flow.width, height)))
    y = flow.y + _INSET + styles.strong.ascent
    flow.page.texts.append((styles.strong, left, y, f"{day.number}{' · Today' * is_today}"))
    texts = [f"{'»' if each.ahead else '•'} {'Secret: ' * each.secret}{each.text}" for each in day.happenings]
    lines = set_lines([(styles.tiny, "\n".join(texts + ["…"] * day.more))], flow.width - 2 * _INSET)
    room = (flow.y + height - y - _INSET) // styles.tiny.leading
    for line in lines if len(lines) <= room else [*lines[: room - 1], [(styles.tiny, 0, "…")]]:
        y += styles.tiny.leading
        flow.put(line, left, y + 10)
