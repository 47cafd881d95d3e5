"""What goes on each kind of page."""

from collections.abc import Sequence

from PySide6.QtGui import QPageSize

from gm_tool.errors import Refusal
from gm_tool.stats import Stat
from gm_tool.views.handout import Handout, Sheet, Span
from gm_tool.views.ledger import HEADINGS
from gm_tool.views.month import MonthDay
from gm_tool.views.price_sheet import PriceSheet
from gm_tool.views.verdicts import SPENDING_REMINDER
from gm_tool.words import dice
from resources_ui.printing.layout import Boxes, Content, Printout

_MOST_BOXES = 60


def ledgers(handout: Handout, characters: Sequence[Sheet], span: Span, paper: QPageSize) -> Printout:
    if not characters:
        raise Refusal("There is no character whose ledger could be printed.")
    whose = characters[0].name if len(characters) == 1 else handout.title
    out = Printout(_title(handout, f"{whose} ledger"), paper)
    for character in characters:
        _open(out, handout, character.name, character.byline)
        for section in character.sections:
            _stats(
                out,
                section.title,
                section.stats,
            )
        for title, text in (("Notes", character.notes), ("GM notes", character.gm_notes)):
            if text:
                out.heading(title)
                out.table([(1, out.body)], [[text]])
        rows = [
            (row.date, f"{row.text}\n{row.notes}" if row.notes else row.text, row.dice, row.change)
            for _, row in handout.history(character.id, span)
        ]
        if rows:
            out.heading("History")
            out.table([(share, out.small) for share in (22, 46, 11, 21)], rows, HEADINGS)
    return out


def party_sheet(handout: Handout, paper: QPageSize) -> Printout:
    """Shrinks until it fits one page, or would be too small to read."""
    for scale in (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4):
        out = Printout(_title(handout, f"{handout.title} party"), paper, scale)
        _open(out, handout, "The party", handout.game_session())
        if party := handout.active:
            out.heading("Characters")
            rows = [[each.name, *(_lines(system.stats) for system in each.at_a_glance)] for each in party]
            systems = party[0].at_a_glance
            shares = [(6 if system.key == "wealth" else 4, out.body) for system in systems]
            out.table([(3, out.strong), *shares], rows, ["Character", *(system.title for system in systems)])
        _stats(out, "Shared", handout.shared)
        _stats(out, "Coming up", handout.coming)
        if len(out.pages) == 1:
            break
    return out


def month_page(handout: Handout, day: int, paper: QPageSize) -> Printout:
    month = handout.month(day)
    out = Printout(_title(handout, f"{handout.title} {month.title}"), paper)
    _open(out, handout, month.title, "")

    def box(it: MonthDay) -> tuple[str, list[str]]:
        texts = [
            f"{'»' if each.ahead else '•'} {'Secret: ' * each.secret}{each.text}" for each in it.happenings
        ]
        return f"{it.number}{' · Today' * (it.day == month.today)}", texts + ["…"] * it.more

    out.grid(month.weekdays, [[box(each) if each else None for each in week] for week in month.weeks])
    return out


def cost_chart(sheet: PriceSheet, paper: QPageSize) -> Printout:
    out = Printout(sheet.title, paper)
    out.new_page(f"{sheet.title} · {sheet.campaign}")
    out.paragraph(sheet.title, out.display)
    out.paragraph(sheet.campaign, out.body)
    if sheet.local:
        out.heading("Local goods and prices")
        columns = [(5.0, out.strong), (1.2, out.body), (1.8, out.body), (7, out.body)]
        out.table(columns, sheet.local, ["Item", "Level", "Difficulty", ""])
    if sheet.lacking:
        out.heading("Not sold here")
        out.table([(1, out.body)], [["; ".join(sheet.lacking)]])
    out.heading("The spending roll")
    out.table([(1, out.strong), (4, out.body)], SPENDING_REMINDER)
    # More columns than this would be too narrow to read, so further difficulties get a grid of their own.
    for start in range(0, len(sheet.difficulties), 5):
        difficulties = sheet.difficulties[start : start + 5]
        out.heading("What things cost")
        rows = [
            [str(level), *("; ".join(sheet.names[level, each]) for each in difficulties)]
            for level in sheet.levels
        ]
        columns = [(1.0, out.strong), *((12 / len(difficulties), out.body) for _ in difficulties)]
        out.table(columns, rows, ["Level", *(f"Difficulty {each}" for each in difficulties)])
    return out


def _title(handout: Handout, title: str) -> str:
    """Also the file's name. The mark comes first, where no shortening can drop it."""
    return f"GM’s copy – {title}" if handout.for_gm else title


def _open(out: Printout, handout: Handout, title: str, byline: str) -> None:
    out.new_page(f"{'GM’s copy · ' * handout.for_gm}{title} · {handout.title}")
    out.paragraph(title, out.display)
    out.paragraph(byline, out.body)
    where = [handout.title, handout.date, handout.place]
    out.paragraph(" · ".join(filter(None, where)), out.body)


def _lines(stats: list[Stat]) -> str:
    return "\n".join(map(str, stats))


def _stats(out: Printout, title: str, stats: list[Stat]) -> None:
    if stats:
        out.heading(title)
        out.table([(30, out.strong), (10, out.body), (38, out.body), (22, out.body)], map(_fact_row, stats))


def _fact_row(stat: Stat) -> list[Content]:
    meter, boxes = stat.meter, Boxes(stat.boxes)
    if meter and meter.shape != "level":
        boxes = Boxes(meter.count, max(0, (meter.limit or 0) - meter.count))
    amount = "" if not meter else dice(meter.count) if meter.shape == "dice" else str(meter)
    words = "\n".join(filter(None, [stat.detail, *(tag.text for tag in stat.tags)]))
    return [stat.title, amount, words, boxes if boxes.open + boxes.spent <= _MOST_BOXES else ""]
