import re
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker

from gm_tool import limits
from gm_tool.calendar import PRESETS, Date, Period, calendar_with
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.play import setup
from resources_ui import theme
from resources_ui.dialogs.campaign_fields import DateField
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes

_LINE = re.compile(
    r"(?P<name>.*\S)\s*[,:\t]\s*(?P<days>\d{1,4})(?:\s*days?)?(?P<festival>[\s,]+festival)?", re.I
)


def edit_calendar(session: Session) -> None:
    form = CalendarForm(session)
    form.commits(form.rule)


class CalendarForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Calendar and date", width=32)
        calendar, today = session.campaign.calendar, session.campaign.today
        self._typed = calendar.starting(calendar.date(today))  # day 0 is today, as last chosen
        presets = [("Your own", calendar.periods)] * all(
            calendar.periods != it.periods for it in PRESETS.values()
        )
        self.preset = self.add(
            Dropdown(
                "Start from",
                [*presets, *((name, it.periods) for name, it in PRESETS.items())],
                calendar.periods,
            )
        )
        self.lines = self.add(Notes("Months", _as_text(calendar.periods)))
        self.lines.setFixedHeight(theme.em(15))
        self.hint("One to a line, with its days. Add “festival” to one that has no month start.", "small")
        self.today = self.add(DateField("Today is", calendar, calendar.date(today)))
        self.hint("This only relabels today. No time passes, and penalties keep the days they have left.")
        self.preset.activated.connect(self._use_preset)
        self.today.changed.connect(self._follow_date)
        self.lines.textChanged.connect(self._follow_lines)

    def rule(self) -> Draft:
        campaign = self.session.campaign
        calendar = calendar_with(_periods(self.lines.value), self.today.value, campaign.today)
        return setup.change_settings(campaign, replace(campaign.settings, calendar=calendar))

    def _use_preset(self) -> None:
        self.lines.setPlainText(_as_text(self.preset.value))

    def _follow_lines(self) -> None:
        try:
            calendar = calendar_with(_periods(self.lines.value), Date(1, 0, 1))
        except Refusal:
            return  # half typed; saving will say what is wrong
        with QSignalBlocker(self.today):
            self.today.show_date(calendar, self._typed.nearest(0, calendar))

    def _follow_date(self) -> None:
        with suppress(Refusal):
            self._typed = self.today.calendar.starting(self.today.value)


def _as_text(periods: tuple[Period, ...]) -> str:
    return "\n".join(f"{period.name}, {period.days}{', festival' * period.festival}" for period in periods)


def _periods(text: str) -> tuple[Period, ...]:
    periods = []
    for number, line in enumerate(text.splitlines(), start=1):
        if line.strip():
            match = _LINE.fullmatch(line.strip())
            if not match or not int(match["days"]):
                raise Refusal(f"Line {number} needs a name and a number of days, such as “Thaw, 30”.")
            periods.append(Period(match["name"], int(match["days"]), bool(match["festival"])))
    if not 0 < len(periods) <= limits.PERIODS:
        raise Refusal(f"A calendar has from 1 to {limits.PERIODS} months and festivals.")
    return tuple(periods)
