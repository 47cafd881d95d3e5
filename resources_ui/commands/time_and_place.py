from typing import NamedTuple

from gm_tool.model.records import Plan
from gm_tool.play import rulings
from resources_ui import dialogs
from resources_ui.commands.declaring import CommandSet, Menu, Spot
from resources_ui.session import Session

COMMANDS = CommandSet()


class CalendarDay(NamedTuple):
    day: int


def _days_to(session: Session, it: CalendarDay) -> int:
    return max(0, it.day - session.campaign.today)


NEXT_DAY = COMMANDS.add("Next day", lambda s: dialogs.time_and_place.pass_time(s, 1), Menu.TIME, "Ctrl+D")
NEXT_WEEK = COMMANDS.add("+1 week", lambda s: dialogs.time_and_place.pass_time(s, s.campaign.calendar.week))
NEXT_MONTH = COMMANDS.add("Next month", lambda s: dialogs.time_and_place.next_month(s), Menu.TIME)
SKIP = COMMANDS.add("Skip ahead…", lambda s: dialogs.time_and_place.skip_ahead(s), Menu.TIME, "Ctrl+Shift+D")
MOVE = COMMANDS.add("Set the place…", lambda s: dialogs.time_and_place.move_party(s), Menu.TIME)
COMMANDS.add(
    "Add a plan…", lambda s: dialogs.plans.add_plan(s, s.on_calendar), Menu.TIME, button=Spot("calendar")
)
COMMANDS.add(
    "Print the month…", lambda s: dialogs.print_preview.open_printing(s, "month"), button=Spot("calendar")
)

COMMANDS.on(CalendarDay, "Plan something…", lambda s, it: dialogs.plans.add_plan(s, it.day), when=_days_to)
COMMANDS.on(
    CalendarDay,
    "Pass time to it",
    lambda s, it: dialogs.time_and_place.pass_time(s, _days_to(s, it)),
    when=_days_to,
)
COMMANDS.on(Plan, "Edit…", lambda s, plan: dialogs.plans.edit_plan(s, plan))
COMMANDS.on(
    Plan,
    "Settle it now…",
    lambda s, plan: dialogs.plans.bring_on(s, plan),
    when=lambda _, plan: plan.kind != "reminder",
)
COMMANDS.on(Plan, "Remove", lambda s, plan: s.act(rulings.remove, plan))
