from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from gm_tool.model import plans
from gm_tool.model.records import Plan
from gm_tool.stats import Stat, secret_tag, tags
from gm_tool.views.month import Month, MonthDay, month_of
from gm_tool.views.sheet import plan_stat
from gm_tool.words import counted
from resources_ui import theme
from resources_ui.commands.buttons import Tools
from resources_ui.commands.table import offers_for
from resources_ui.commands.time_and_place import CalendarDay
from resources_ui.session import Session
from resources_ui.tabs.calendar.grid import MonthGrid
from resources_ui.tabs.editable import editable
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import CardRow, quiet
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import MARGIN, STRETCH, Panel, Scrolled, column, holder, row
from resources_ui.widgets.spotlight import spotlight_cells
from resources_ui.widgets.tables import Cell, ListModel, TableView, TwoLines
from resources_ui.widgets.text import Button, ElidedLabel, Label, Offers

_LISTED = 12


class CalendarTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.month: Month | None = None
        self._day = 0
        self._refreshing = False
        self.title = ElidedLabel(role="title")
        earlier, self.later = Button("‹", partial(self._turn, -1)), Button("›", partial(self._turn, 1))
        earlier.setAccessibleName("Earlier month")
        self.later.setAccessibleName("Later month")
        tools = row(
            earlier,
            self.later,
            Button("Today", self._to_today),
            self.title,
            STRETCH,
            Tools(session, "calendar"),
        )

        self.grid = MonthGrid(self)
        self.grid.offers = self._offers_for_the_day
        self.grid.moved.connect(self._moved)
        self.grid.chosen.connect(partial(self._first_of, self._offers_for_the_day))

        self.date, self.happenings = Label(role="strong", wrap=True), Card()
        self.plan, self.pass_time = Button("", role="primary"), Button("")
        day = Panel()
        body = column(self.date, row(self.plan, self.pass_time, gap=6), self.happenings, STRETCH)
        column(Scrolled(holder(body)), on=day, margin=MARGIN)
        self.plans = TableView("Plans", ListModel(self, ["Plans"], self._cells), [0], height=2.7)
        self.plans.setItemDelegate(TwoLines(self.plans))
        self.plans.empty_text = "Reminders, bills, debts and wages go here."
        self.plans.offers = self._offers_for_the_plan
        self.plans.chosen.connect(partial(self._first_of, self._offers_for_the_plan))
        side = column(day, self.plans, gap=MARGIN)
        side.setStretch(0, 1)
        side.setStretch(1, 1)
        self._side = holder(side)
        both = row(self.grid, self._side, grow=self.grid, gap=MARGIN)
        column(tools, both, on=self, grow=both, margin=MARGIN, gap=10)

    def follow_window(self) -> None:
        self._side.setFixedWidth(min(theme.em(21), self.window().width() // 3))

    def refresh(self) -> None:
        campaign = self.session.campaign
        if self.month is None or self.month.today != campaign.today:
            self._day = campaign.today
        self.follow_window()
        self.plans.rows.show(plans.in_force(campaign))
        self._show(self._day)

    def point_out(self, changed: Collection[int]) -> None:
        model = self.plans.rows
        spotlight_cells(
            self.plans, [model.index(at, 0) for at, each in enumerate(model.things) if each.id in changed]
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.session.on_calendar = self._day

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.on_calendar = None

    def _show(self, day: int) -> None:
        self.month = month_of(self.session.campaign, self.session.document.journal, day)
        self.title.setText(self.month.title)
        self._refreshing = True
        self.grid.show_month(self.month, day)
        self._refreshing = False
        self._moved()

    def _turn(self, way: int) -> None:
        if self.month:
            self._show(self.month.days.stop if way > 0 else self.month.days.start - 1)

    def _to_today(self) -> None:
        self._show(self.session.campaign.today)

    def _moved(self) -> None:
        if not self._refreshing and (day := self.grid.at(self.grid.currentIndex())):
            self._show_day(day)

    def _show_day(self, day: MonthDay) -> None:
        session, campaign, self._day = self.session, self.session.campaign, day.day
        session.on_calendar = day.day if self.isVisible() else None
        ahead = day.day - campaign.today
        when = (
            f"in {counted(ahead, 'day')}"
            if ahead > 0
            else f"{counted(-ahead, 'day')} ago"
            if ahead
            else "today"
        )
        self.date.setText(f"{campaign.calendar.label(day.day, with_weekday=True)} · {when}")
        offers = self._offers_for_the_day()
        for button in (self.plan, self.pass_time):
            button.setVisible(bool(offers))
        for button, (text, press) in zip((self.plan, self.pass_time), offers, strict=False):
            button.relabel(text)
            button.press = press
        lines = []
        for each in day.happenings[:_LISTED]:
            stat = Stat(each.text, each.record, tags=tags(secret_tag(each.secret)))
            lines.append(editable(session, stat) if each.ahead else CardRow(stat))
        if day.more or len(day.happenings) > _LISTED:
            lines.append(quiet("And more." if ahead > 0 else "The ledgers have the rest."))
        self.happenings.show_rows(
            lines or [quiet("Nothing is planned." if ahead > 0 else "Nothing is recorded.")]
        )

    def _cells(self, plan: Plan) -> list[Cell]:
        return [
            Cell(plan.name + " (secret)" * plan.secret, aside=plan_stat(self.session.campaign, plan).detail)
        ]

    def _offers_for_the_day(self) -> Offers:
        return offers_for(self.session, CalendarDay(self._day))

    def _offers_for_the_plan(self) -> Offers:
        return offers_for(self.session, self.plans.current)

    def _first_of(self, offers: Callable[[], Offers]) -> None:
        for _, press in offers()[:1]:
            press()
