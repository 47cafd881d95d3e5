from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from gm_tool import limits
from gm_tool.calendar import GREGORIAN_RULE, PRESETS, Calendar, LeapYears, refusing_faults
from gm_tool.copying import replace
from gm_tool.errors import GmToolError, Refusal
from gm_tool.exchange.calendar_files import read_calendar
from gm_tool.exchange.calendar_text import periods_as_text, typed_periods, typed_weekdays, weekdays_as_text
from gm_tool.model.draft import Draft
from gm_tool.play import setup
from resources_ui import theme
from resources_ui.dialogs.campaign_fields import DateField
from resources_ui.dialogs.file_pickers import dropped_file, pick_to_open
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, holder, row
from resources_ui.widgets.text import Button, Label

_LEAP_RULES = {"None": "none", "Every few years": "every", "The Gregorian rule": "gregorian"}
_LINES = "One to a line, with its days. Add “festival” to one that has no month start"
_MORE_ON_LINES = ", “leap 31” for its days in a leap year, or “outside the week”"


def edit_calendar(session: Session) -> None:
    form = CalendarForm(session)
    form.commits(form.rule)


class CalendarForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Calendar and date", width=38)
        calendar, today = session.campaign.calendar, session.campaign.today
        # Day 0 is today, as last chosen. Edits start from here, so a half-typed line loses nothing.
        self._chosen = calendar.starting(calendar.date(today))
        self._filling = False
        same = [it for it in PRESETS.values() if replace(it, start=calendar.start) == calendar]
        self._starts = [("Your own", calendar)] * (not same) + list(PRESETS.items())
        self.preset = Dropdown("Start from", self._starts, next(iter(same), calendar))
        importer = Button("Import…", self._pick_file)
        importer.setToolTip("The JSON of Simple Calendar or Fantasy-Calendar. You can also drop it here.")
        self.add_row("Start from", row(self.preset, importer, grow=self.preset))
        self.lines = self.add(Notes("Months"))
        self.lines_hint = self.hint(role="small")
        self.today = self.add(DateField("Today is", calendar, calendar.date(today)))
        self.more = self.add(Tick("Weekdays, leap years or a year suffix"))
        self.weekdays = self.add(TextField("Weekdays", hint="Their names, with commas between"))
        self.weekday: Dropdown[int] = Dropdown("Today is a")
        self.restarts = Tick("Each month starts a new week")
        self.week_row = holder(row(self.weekday, self.restarts, STRETCH))
        self.add_row("Today is a", self.week_row)
        self.leap = Dropdown("Leap years", _LEAP_RULES.items())
        self.every = Number("Leap years: every", 4, 2)
        self.including = Number("Leap years: including", 0, -limits.YEAR, limits.YEAR)
        self.add(self.leap)
        self.cycle = holder(row(self.every, Label("years, including year"), self.including, STRETCH))
        self.add_row("Every", self.cycle)
        self.suffix = self.add(TextField("Year suffix", hint="Such as AR"))
        self.hint("This only relabels today. No time passes, and everything keeps the days it has left.")
        self._fill(self._chosen)

        self.setAcceptDrops(True)
        for field in (self.lines, self.weekdays, self.suffix):
            field.setAcceptDrops(False)  # or it would take the file's name as text
        self.preset.activated.connect(self._use_preset)
        self.today.changed.connect(self._follow_date)
        self.weekday.activated.connect(self._follow_weekday)
        for edited in (
            self.lines.textChanged,
            self.more.toggled,
            self.weekdays.textChanged,
            self.restarts.toggled,
            self.leap.activated,
            self.every.valueChanged,
            self.including.valueChanged,
        ):
            edited.connect(self._follow_edit)

    def rule(self) -> Draft:
        campaign, typed = self.session.campaign, self._typed()
        calendar = typed.starting(self.today.value, campaign.today, self.weekday.currentIndex())
        return setup.change_settings(campaign, replace(campaign.settings, calendar=calendar))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self._import(path)

    def _typed(self) -> Calendar:
        periods = typed_periods(self.lines.value)
        rules = {"every": LeapYears(self.every.value(), self.including.value()), "gregorian": GREGORIAN_RULE}
        with refusing_faults():
            if not self.more.isChecked():
                return Calendar(periods, 0)
            weekdays = typed_weekdays(self.weekdays.value)
            restarts = bool(weekdays) and self.restarts.isChecked()
            return Calendar(
                periods, 0, rules.get(self.leap.value), self.suffix.value, weekdays, week_restarts=restarts
            )

    def _pick_file(self) -> None:
        pick_to_open(self.session, "Import a calendar", "Calendars (*.json)", self._import)

    def _import(self, path: Path) -> None:
        try:
            imported = read_calendar(path)
        except GmToolError as error:
            self.problem.say(str(error), "bad")
        else:
            self.preset.offer([(path.name, imported.calendar), *self._starts])
            self._chosen = imported.calendar
            self._fill(self._chosen)
            self.problem.say(imported.report, "muted")
            self.ok.setFocus()
        self._grow()

    def _use_preset(self) -> None:
        preset = self.preset.value
        self._fill(preset.starting(self._chosen.nearest(0, preset)))
        self._chosen = self.today.calendar
        self.problem.hide()

    def _follow_edit(self) -> None:
        if self._filling:
            return
        self._arrange()
        with suppress(Refusal):  # half typed; saving will say what is wrong
            typed, chosen = self._typed(), self._chosen
            self._show_today(typed.starting(chosen.nearest(0, typed), 0, chosen.nearest_weekday(0, typed)))

    def _follow_date(self) -> None:
        if not self._filling:
            self._chosen = self.today.calendar.starting(self.today.value)
            self._show_weekday(self._chosen)

    def _follow_weekday(self) -> None:
        self._chosen = self.today.calendar.starting(self.today.value, 0, self.weekday.value)
        self._show_today(self._chosen)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._filling = True
        try:
            yield
        finally:
            self._filling = False

    def _fill(self, calendar: Calendar) -> None:
        leap = calendar.leap_years
        with self._quietly():
            self.lines.setPlainText(periods_as_text(calendar.periods))
            self.more.setChecked(bool(leap or calendar.weekdays or calendar.suffix))
            self.weekdays.setText(weekdays_as_text(calendar.weekdays))
            self.weekdays.setCursorPosition(0)
            self.restarts.setChecked(calendar.week_restarts)
            self.leap.offer(
                _LEAP_RULES.items(), "none" if not leap else "gregorian" if leap.gregorian else "every"
            )
            self.every.setValue(leap.every if leap else 4)
            self.including.setValue(leap.including if leap else 0)
            self.suffix.setText(calendar.suffix)
        self._arrange()
        self._show_today(calendar)

    def _show_today(self, calendar: Calendar) -> None:
        with self._quietly():
            self.today.show_date(calendar, calendar.date(0))
        self._show_weekday(calendar)

    def _show_weekday(self, calendar: Calendar) -> None:
        outside = "None; the week goes on with " * (calendar.weekday(0) is None)
        names = [(outside + name, at) for at, name in enumerate(calendar.weekdays)]
        self.weekday.offer(names, calendar.coming_weekday(0))
        self.weekday.setEnabled(not calendar.week_restarts)

    def _arrange(self) -> None:
        more = self.more.isChecked()
        for field in (self.weekdays, self.leap, self.suffix):
            self.reveal(field, more)
        self.reveal(self.week_row, more and bool(self.weekdays.value))
        self.reveal(self.cycle, more and self.leap.value == "every")
        self.lines.setFixedHeight(theme.em(8 if more else 15))
        self.lines_hint.setText(f"{_LINES}{_MORE_ON_LINES * more}.")
