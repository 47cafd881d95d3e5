"""The chart and the ledgers as spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

from gm_tool.errors import Refusal
from gm_tool.exchange.formulas import guarded
from gm_tool.model.records import Cost
from gm_tool.storage import files
from gm_tool.storage.campaign_file import refuse_campaign_as_output
from gm_tool.views.handout import Handout, Sheet
from gm_tool.views.ledger import HEADINGS
from gm_tool.wealth.chart import lasts_of
from gm_tool.wealth.lasts import lasts_in_words

Cells = Sequence[str | int]
CHART_HEADINGS = ("Name", "Level", "Difficulty", "Category", "Notes", "Lasts", "Hidden", "Price as written")


def chart_rows(costs: Sequence[Cost]) -> list[Cells]:
    rows: list[Cells] = [CHART_HEADINGS]
    rows += [
        (
            cost.name,
            cost.level,
            cost.difficulty,
            cost.category,
            cost.notes,
            lasts_in_words(lasts_of(cost)),
            "yes" * cost.hidden,
            cost.price,
        )
        for cost in costs
    ]
    wanted = [True] * 6 + [any(cost.hidden for cost in costs), any(cost.price for cost in costs)]
    return [tuple(compress(row, wanted)) for row in rows]


def ledger_rows(handout: Handout, characters: Sequence[Sheet]) -> list[Cells]:
    histories = handout.histories(each.id for each in characters)
    rows: list[Cells] = [("Character", *HEADINGS, "Notes")]
    return rows + [(each.name, *row) for each in characters for _, row in histories[each.id]]


def delimited(rows: Iterable[Cells], delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    # A ledger says the same things many times over.
    safe = cache(lambda value: guarded(value) if isinstance(value, str) else value)
    writer.writerows(map(safe, row) for row in rows)
    return text.getvalue()


def export(path: Path, rows: list[Cells], title: str) -> None:
    """The first row is the header. The kind of file goes by the name's ending."""
    match path.suffix.lower():
        case ".csv":
            # Without the byte order mark, Excel takes UTF-8 for the local code page.
            data = delimited(rows).encode("utf-8-sig")
        case ".xlsx":
            data = _workbook(rows, title)
        case _:
            raise Refusal(f"{path.name} must end in .csv or .xlsx.")
    refuse_campaign_as_output(path)
    files.write(path, [data])


def _workbook(rows: list[Cells], title: str) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(title)
        if len(rows) > sheet.xls_rowmax:
            raise Refusal("That is more rows than an xlsx sheet holds. Export as CSV instead.")
        bold = workbook.add_format({"bold": True})
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if isinstance(value, int):
                    sheet.write_number(number, column, value)
                elif value:
                    sheet.write_string(number, column, value, None if number else bold)
        for column in range(len(rows[0])):
            sheet.set_column(column, column, min(70, 4 + max(len(str(row[column])) for row in rows[:500])))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return data.getvalue()
