from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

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
from resources_ui.printing import handouts
from resources_ui.printing.layout import Printout
from resources_ui.printing.output import PAPERS, local_paper, paint_pages, write_pdf
from resources_ui.printing.preview import Preview
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Tick, captioned
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Button, Label

_KINDS = {"ledger": "Character ledgers", "party": "Party sheet", "chart": "Cost chart", "month": "A month"}
_SHORT_JOURNAL = 1500  # entries; the whole of a longer one is dozens of pages, and a wait
_RANGES = [
    ("Everything", "all"),
    ("Since a date", "since"),
    ("The last game session", "session"),
    ("None", "none"),
]


def open_printing(session: Session, what: str) -> "PrintDialog":
    dialog = PrintDialog(session, what)
    dialog.show()
    return dialog


class PrintDialog(Dialog):
    def __init__(self, session: Session, what: str) -> None:
        super().__init__(session, "Print preview")
        campaign = session.opened.campaign if session.opened else None
        kinds = (
            [kind for kind in _KINDS if (campaign.uses("wealth") or kind != "chart")]
            if campaign
            else ["chart"]
        )
        self.what = Dropdown("Print", [(_KINDS[kind], kind) for kind in kinds], what)
        self.who = People("Characters", campaign.cast if campaign else [], [session.selected or 0])
        long = session.opened and len(session.opened.journal) > _SHORT_JOURNAL
        places = [(each.name, each) for each in places_of(campaign)] if campaign else []
        shown = session.market.place if campaign else None
        self.place = Dropdown("Prices in", [("Anywhere: the usual prices", None), *places], shown)
        self.place.activated.connect(self._refresh)
        self._for_chart = holder(captioned(self.place))
        self.range = Dropdown("History", _RANGES, "session" if long else "all")
        calendar = campaign.calendar if campaign else DEFAULT_CALENDAR
        self.since = DateField("Since", calendar, calendar.date(campaign.today if campaign else 0))
        day = (campaign.today if campaign else 0) if session.on_calendar is None else session.on_calendar
        self.month = DateField("Month of", calendar, calendar.date(day))
        self.month.day.hide()
        self.paper = Dropdown("Paper", [(name.title(), name) for name in PAPERS], local_paper())
        self.for_gm = Tick("Include secrets and GM notes")
        self.state = Label(role="muted", wrap=True)
        close = Button("Close", self.reject)
        self.pdf, self.print = Button("Export PDF…", self.export), Button("Print…", self._print, "primary")
        self.preview = Preview()

        self._for_ledgers = holder(column(captioned(self.who), captioned(self.range), self.since, gap=10))
        choices = column(
            captioned(self.what),
            self._for_ledgers,
            self._for_chart,
            self.month,
            captioned(self.paper),
            self.for_gm,
            self.state,
            STRETCH,
            gap=10,
        )
        side = holder(column(Scrolled(holder(choices)), row(close, STRETCH, self.pdf, self.print)))
        side.setFixedWidth(theme.em(22))
        row(side, self.preview, on=self, grow=self.preview, margin=18, gap=18)
        for signal in (self.what.activated, self.range.activated, self.paper.activated, self.for_gm.toggled):
            signal.connect(self._refresh)
        self.who.itemChanged.connect(self._refresh)
        self.since.changed.connect(self._refresh)
        self.month.changed.connect(self._refresh)
        self.fit(theme.em(66), theme.em(48))
        self._refresh()

    def export(self) -> None:
        if self.preview.printout:
            pick_to_save(self.session, "Export PDF", "PDF (*.pdf)", self.preview.printout.title, self._write)

    def _write(self, path: Path, numbers: list[int] | None = None) -> None:
        if self.preview.printout:
            write_pdf(self.preview.printout, path, numbers)
            self.session.said.emit(f"Exported {path}", "")
            self.accept()

    def _print(self) -> None:
        if not (printout := self.preview.printout):
            return
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setPageSize(printout.paper)
        self._printer.setDocName(printout.title)
        dialog = QPrintDialog(self._printer, self)
        dialog.setMinMax(1, len(printout.pages))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._printer_chosen)
        dialog.setModal(True)
        dialog.show()

    def _printer_chosen(self, accepted: int) -> None:
        if accepted:
            self.session.attempt(lambda: self.print_on(self._printer))

    def print_on(self, printer: QPrinter) -> None:
        if not (printout := self.preview.printout):
            return
        printer.setFullPage(True)
        wanted = printer.pageRanges()
        numbers = [
            each for each in range(len(printout.pages)) if wanted.isEmpty() or wanted.contains(each + 1)
        ]
        if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
            numbers.reverse()
        if printer.outputFileName():
            self._write(Path(printer.outputFileName()), numbers)
            return
        paint_pages(
            printout, printer, numbers * (1 if printer.supportsMultipleCopies() else printer.copyCount())
        )
        self.session.said.emit(f"Sent {counted(len(numbers), 'page')} to the printer", "")
        self.accept()

    def _refresh(self) -> None:
        self._for_ledgers.setVisible(self.what.value == "ledger")
        self._for_chart.setVisible(self.what.value == "chart" and self.place.count() > 1)
        self.since.setVisible(self.range.value == "since")
        self.month.setVisible(self.what.value == "month")
        self.for_gm.setVisible(self.what.value != "chart")
        printout = None
        try:
            printout = self._printout()
            self.state.say(counted(len(printout.pages), "page"))
        except Refusal as refusal:
            self.state.say(str(refusal), "bad")
        self.preview.show_printout(printout)
        for button in (self.pdf, self.print):
            button.setEnabled(printout is not None)

    def _printout(self) -> Printout:
        document, paper = self.session.opened, QPageSize(PAPERS[self.paper.value])
        if document is None or self.what.value == "chart":
            return handouts.cost_chart(
                price_sheet(document.campaign if document else None, self.place.value), paper
            )
        handout = Handout(document.campaign, document.journal, for_gm=self.for_gm.isChecked())
        if self.what.value == "party":
            return handouts.party_sheet(handout, paper)
        if self.what.value == "month":
            return handouts.month_page(handout, document.campaign.calendar.day(self.month.value), paper)
        spans = {
            "since": Span(since=document.campaign.calendar.day(self.since.value)),
            "session": Span(session=handout.last_session()),
            "none": Span(nothing=True),
        }
        return handouts.ledgers(
            handout,
            [handout.sheet_of(each.id) for each in self.who.value],
            spans.get(self.range.value, Span()),
            paper,
        )
