import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from gm_tool.calendar import DEFAULT_CALENDAR
from gm_tool.errors import Refusal
from gm_tool.views.handout import Handout, Span
from gm_tool.views.price_sheet import price_sheet
from gm_tool.wealth.places import places_of
from gm_tool.words import counted
from resources_ui import theme
from resources_ui.dialogs.campaign_fields import DateField, People
from resources_ui.dialogs.file_pickers import pick_to_save
from resources_ui.dialogs.forms import Dialog
from resources_ui.printing.chart import cost_chart
from resources_ui.printing.ledgers import ledgers
from resources_ui.printing.month import month_page
from resources_ui.printing.output import PAPERS, local_paper, one_for_each_player, painting, writing
from resources_ui.printing.pages import Page, Printout, Steps, on_fresh_sheets
from resources_ui.printing.party import party_sheet
from resources_ui.printing.preview import Preview
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Tick, captioned
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.messages import ask
from resources_ui.widgets.progress import Progress
from resources_ui.widgets.text import Button, Label

_KINDS = {"ledger": "Character ledgers", "party": "Party sheet", "chart": "Cost chart", "month": "A month"}
# Linux's print dialog offers a file by itself. Those of Windows and macOS do not open without a printer.
_NEEDS_A_PRINTER = sys.platform != "linux"
_RANGES = [
    ("The last game session", "session"),
    ("Since a date", "since"),
    ("Everything", "all"),
    ("None", "none"),
]


def open_printing(session: Session, what: str = "ledger", only: int | None = None) -> "PrintDialog":
    """Ledgers are the whole party's, unless `only` names a character."""
    dialog = PrintDialog(session, what, only)
    dialog.show()
    dialog.print.setFocus()
    return dialog


class PrintDialog(Dialog):
    def __init__(self, session: Session, what: str, only: int | None) -> None:
        super().__init__(session, "Print preview")
        campaign = session.opened.campaign if session.opened else None
        kinds = (
            [kind for kind in _KINDS if (campaign.uses("wealth") or kind != "chart")]
            if campaign
            else ["chart"]
        )
        if what == "ledger" and campaign and not campaign.cast:
            what = "chart" if "chart" in kinds else "party"
        self.what = Dropdown("Print", [(_KINDS[kind], kind) for kind in kinds], what)
        party = [each.id for each in campaign.party if not each.secret] if campaign else []
        self.who = People("Characters", campaign.cast if campaign else [], [only] if only else party)
        places = [(each.name, each) for each in places_of(campaign)] if campaign else []
        shown = session.market.place if campaign else None
        self.place = Dropdown("Prices in", [("Anywhere: the usual prices", None), *places], shown)
        self.place.activated.connect(self._refresh)
        self._for_chart = holder(captioned(self.place))
        self.range = Dropdown("History", _RANGES)
        calendar = campaign.calendar if campaign else DEFAULT_CALENDAR
        self.since = DateField("Since", calendar, calendar.date(campaign.today if campaign else 0))
        self.both_sides = Tick("Both sides: each starts a fresh sheet")
        self.separate = Tick("One PDF for each player")
        day = (campaign.today if campaign else 0) if session.on_calendar is None else session.on_calendar
        self.month = DateField("Month of", calendar, calendar.date(day))
        self.month.day.hide()
        self.paper = Dropdown("Paper", [(name.title(), name) for name in PAPERS], local_paper())
        self.for_gm = Tick("Include secrets and GM notes")
        self.state = Label(role="muted", wrap=True)
        self.progress = Progress(session.attempt, self._show_state)
        self._doing = ""  # the job that the GM asked for, while it runs
        self.leave = Button("Close", self.reject)
        self.pdf, self.print = Button("Export PDF…", self.export), Button("Print…", self._print, "primary")
        self.preview = Preview()

        self._for_ledgers = holder(
            column(
                captioned(self.who), captioned(self.range), self.since, self.both_sides, self.separate, gap=10
            )
        )
        choices = column(
            captioned(self.what),
            self._for_ledgers,
            self._for_chart,
            self.month,
            captioned(self.paper),
            self.for_gm,
            STRETCH,
            gap=10,
        )
        self._choices = Scrolled(holder(choices))
        buttons = row(self.leave, STRETCH, self.pdf, self.print)
        side = holder(column(self._choices, self.state, self.progress, buttons, grow=self._choices))
        side.setFixedWidth(theme.em(22))
        row(side, self.preview, on=self, grow=self.preview, margin=18, gap=18)
        for signal in (self.what.activated, self.range.activated, self.paper.activated, self.for_gm.toggled):
            signal.connect(self._refresh)
        self.both_sides.toggled.connect(self._show_state)
        self.finished.connect(self.progress.cancel)
        self.who.itemChanged.connect(self._refresh)
        self.since.changed.connect(self._refresh)
        self.month.changed.connect(self._refresh)
        self.fit(theme.em(66), theme.em(48))
        self._refresh()

    def export(self) -> None:
        if self.preview.printout:
            pick_to_save(self.session, "Export PDF", "PDF (*.pdf)", self.preview.printout.title, self._write)

    def reject(self) -> None:
        """Esc stops a job before it closes the dialog."""
        if self._doing and self.progress.busy:
            self._go_on_laying_out()
        else:
            super().reject()

    def _write(self, path: Path) -> None:
        self._once_laid_out(partial(self._write_whole, path))

    def _write_whole(self, path: Path, printout: Printout) -> None:
        separate = self.what.value == "ledger" and self.separate.isChecked()
        self._write_pages(
            printout, one_for_each_player(printout, path) if separate else {path: printout.pages}
        )

    def _write_pages(self, printout: Printout, wanted: dict[Path, list[Page]]) -> None:
        first, *others = wanted
        what = f"{len(wanted)} PDFs to {first.parent}" if others else first
        self._run("Writing the PDF…", writing(printout, wanted), partial(self._end, f"Exported {what}"))

    def _print(self) -> None:
        self._once_laid_out(self._choose_printer)

    def _choose_printer(self, printout: Printout) -> None:
        if _NEEDS_A_PRINTER and not QPrinterInfo.availablePrinterNames():
            text = (
                "No printer is installed. Add one in the system’s settings, or make a PDF to print elsewhere."
            )
            ask(self, text, {"Export PDF…": self.export}, default="Export PDF…")
            return
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setPageSize(printout.paper)
        self._printer.setDocName(printout.title)
        if printout.both_sides:
            self._printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
        dialog = QPrintDialog(self._printer, self)
        dialog.setMinMax(1, len(printout.pages))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._printer_chosen)
        dialog.setModal(True)
        dialog.show()

    def _printer_chosen(self, accepted: int) -> None:
        if accepted:
            self.print_on(self._printer)

    def print_on(self, printer: QPrinter) -> None:
        if not (printout := self.preview.printout):
            return
        printer.setFullPage(True)
        wanted = printer.pageRanges()
        pages = [page for at, page in enumerate(printout.pages, 1) if wanted.isEmpty() or wanted.contains(at)]
        if not pages:
            self.state.say(f"Choose among pages 1 to {len(printout.pages)}.", "bad")
            return
        copies = 1 if printer.supportsMultipleCopies() or printer.outputFileName() else printer.copyCount()
        backwards = printer.pageOrder() == QPrinter.PageOrder.LastPageFirst
        if printer.duplex() != QPrinter.DuplexMode.DuplexNone:
            pages = on_fresh_sheets(pages)
            pages += [Page()] * ((backwards or copies > 1) and len(pages) % 2)
        pages *= copies
        if backwards:
            pages.reverse()
        if printer.outputFileName():
            self._write_pages(printout, {Path(printer.outputFileName()): pages})
        else:
            # No count: the system may go on to pick pages and make copies, and does not tell us.
            sent = partial(self._end, f"Sent “{printout.title}” to the printer")
            self._run("Printing…", _sending(printout, printer, pages), sent)

    def _once_laid_out(self, go_on: Callable[[Printout], None]) -> None:
        if printout := self.preview.printout:
            self._run("Laying out the pages…", printout.laying_out(), partial(go_on, printout))

    def _run(self, doing: str, steps: Steps, then: Callable[[], object]) -> None:
        self._doing = doing
        self.progress.run(steps, then)

    def _end(self, news: str) -> None:
        self.session.said.emit(news, "")
        self.accept()

    def _refresh(self) -> None:
        self._for_ledgers.setVisible(self.what.value == "ledger")
        self._for_chart.setVisible(self.what.value == "chart" and self.place.count() > 1)
        self.since.setVisible(self.range.value == "since")
        self.month.setVisible(self.what.value == "month")
        self.for_gm.setVisible(self.what.value != "chart")
        try:
            self.preview.show_printout(self._printout())
        except Refusal as refusal:
            self.preview.show_printout(None)
            self.state.say(str(refusal), "bad")
        self._go_on_laying_out()

    def _go_on_laying_out(self) -> None:
        self.progress.cancel()
        if printout := self.preview.printout:
            self._run("", printout.laying_out(), lambda: None)
        self._show_state()

    def _show_state(self) -> None:
        printout, working = self.preview.printout, bool(self._doing) and self.progress.busy
        self._choices.setEnabled(not working)
        self.leave.relabel("Cancel" if working else "Close")
        for button in (self.pdf, self.print):
            button.setEnabled(printout is not None and not working)
        if printout:
            printout.both_sides = self.both_sides.isChecked()
            self.preview.show_printout(printout)
            count = counted(len(printout.pages), "page") + " so far…" * (printout.rest is not None)
            self.state.say(self._doing if working else count)

    def _printout(self) -> Printout:
        document, paper = self.session.opened, QPageSize(PAPERS[self.paper.value])
        if document is None or self.what.value == "chart":
            return cost_chart(price_sheet(document.campaign if document else None, self.place.value), paper)
        handout = Handout(document.campaign, document.journal, for_gm=self.for_gm.isChecked())
        if self.what.value == "party":
            return party_sheet(handout, paper)
        if self.what.value == "month":
            return month_page(handout, document.campaign.calendar.day(self.month.value), paper)
        spans = {
            "since": Span(since=document.campaign.calendar.day(self.since.value)),
            "session": Span(session=handout.last_session()),
            "none": Span(nothing=True),
        }
        return ledgers(
            handout,
            [handout.sheet_of(each.id) for each in self.who.value],
            spans.get(self.range.value, Span()),
            paper,
        )


def _sending(printout: Printout, printer: QPrinter, pages: list[Page]) -> Steps:
    with closing(painting(printout, printer, pages)) as steps:
        try:
            # Not `yield from`, which would end the painting, and so send it, before it could be aborted.
            for share in steps:  # noqa: UP028
                yield share
        except GeneratorExit:
            printer.abort()
            raise
