"""A month as a grid: what happened on each day, and what is coming."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gm_tool.model import plans
from gm_tool.model.campaign import Campaign
from gm_tool.model.event import Event, Topic
from gm_tool.model.journal import Journal
from gm_tool.model.secrets import is_secret_line
from gm_tool.play.events import TimePassed
from gm_tool.views.ledger import LedgerLine, lines_among

_PLAIN_WEEK, _LONGEST_WEEK = 7, 14
_TOLD_A_DAY = 8
_DATES_OF_A_PLAN = 400
# So that a month of heavy play is read within a frame: entries in all, and the least for any day.
_READ, _READ_A_DAY = 400, 8
# What a day is remembered by comes first.
_RANKS: dict[Topic, int] = {
    "session": 0,
    "note": 1,
    "time": 2,
    "purchase": 3,
    "upkeep": 4,
    "play": 5,
    "ruling": 6,
}

Screen = Callable[[int, Event], Event | None]  # takes an entry's id, as `PlayersCopy.event` does


class Happening(NamedTuple):
    text: str
    ahead: bool = False
    secret: bool = False
    record: int = 0  # of what is ahead


class _Deed(NamedTuple):
    """What the events that make one line have in common, in the order in which lines are sorted."""

    minor: bool
    rank: int
    entry: int
    kind: str
    secret: bool


@dataclass(frozen=True)
class MonthDay:
    day: int
    number: int
    happenings: Sequence[Happening] = ()
    more: bool = False  # than are listed


@dataclass(frozen=True)
class Month:
    title: str
    days: range
    today: int
    weekdays: Sequence[str]  # blank, where the calendar has none
    weeks: list[list[MonthDay | None]]


def month_of(campaign: Campaign, journal: Journal | None, day: int, screen: Screen | None = None) -> Month:
    calendar = campaign.calendar
    days = calendar.period_of(day)
    ahead = _ahead(campaign, days)
    alike: dict[int, dict[_Deed, list[Event]]] = defaultdict(dict)  # by day
    unread: set[int] = set()
    for entry, _, event in _lines(campaign, journal, days, screen, unread) if journal else ():
        secret = not screen and is_secret_line(campaign, entry, event)
        deed = _Deed(event.minor, _RANKS[event.kind()], entry.id, type(event).__name__, secret)
        alike[event.day].setdefault(deed, []).append(event)

    named = len(calendar.weekdays) <= _LONGEST_WEEK and calendar.weekday(days[0]) is not None
    weekdays = calendar.weekdays if named else [""] * _PLAIN_WEEK
    weeks: list[list[MonthDay | None]] = []
    column, was_outside = len(weekdays), False
    for each, number in enumerate(calendar.days_of(*calendar.date(day)[:2]), start=days.start):
        weekday = calendar.weekday(each) if named else None
        outside = named and weekday is None
        # Days outside the week get a line of their own.
        if column == len(weekdays) or outside != was_outside:
            weeks.append([None] * len(weekdays))
            column, was_outside = weekday or 0, outside
        past = sorted(alike.get(each, {}).items())
        told = [Happening(_in_one_line(events), secret=deed.secret) for deed, events in past[:_TOLD_A_DAY]]
        weeks[-1][column] = MonthDay(
            each, number, [*ahead.get(each, ()), *told], len(past) > _TOLD_A_DAY or each in unread
        )
        column += 1
    return Month(calendar.period_title(day), days, campaign.today, weekdays, weeks)


def coming_within(campaign: Campaign, days: range) -> list[tuple[int, Happening]]:
    return [(day, each) for day, that_day in sorted(_ahead(campaign, days).items()) for each in that_day]


def _in_one_line(events: list[Event]) -> str:
    last = events[-1]
    return last.sentence if len(events) == 1 else last.news(events) or last.headline(events)


def _ahead(campaign: Campaign, days: range) -> dict[int, list[Happening]]:
    ahead = defaultdict(list)
    for plan in plans.in_force(campaign):
        happening = Happening(plan.name, True, plan.secret, plan.id)
        for day in islice(plans.dates(campaign.calendar, plan, days), _DATES_OF_A_PLAN):
            ahead[day].append(happening)
    for system in campaign.systems:
        for day, title, id in system.coming(campaign):
            if day in days:
                ahead[day].append(Happening(title, True, record=id))
    return ahead


def _lines(
    campaign: Campaign, journal: Journal, days: range, screen: Screen | None, unread: set[int]
) -> Iterator[LedgerLine]:
    """Newest first. For the GM's screen it passes over the start of a busy day, and adds that to `unread`."""

    def ends_on(position: int) -> int:
        return next(
            (
                entry.events[-1].day
                for entry in map(journal.__getitem__, range(position, -1, -1))
                if entry.events
            ),
            days.start - 1,
        )

    def first_ending(day: int, before: int) -> int:
        return bisect_left(range(before), day, key=ends_on)

    if days.start > campaign.today:
        return
    # A skip that ends in a later month may have begun in this one.
    last = len(journal) if campaign.today in days else first_ending(days.stop, len(journal))
    position, left = min(last, len(journal) - 1), _READ
    day, allowance = days.start - 1, 0
    while position >= 0 and (ends := ends_on(position)) >= days.start:
        if ends != day:
            day, allowance = ends, max(_READ_A_DAY, left // 2)
        elif not allowance and not screen and (first := first_ending(day, position)) < position:
            unread.add(day)
            position = first  # the skip that led to this day
        entry, remark = journal[position], campaign.remark_on(journal[position].id)
        position, allowance, left = position - 1, max(0, allowance - 1), left - 1
        events = [screen(entry.id, each) for each in entry.events] if screen else entry.events
        for line in lines_among(campaign, entry, () if remark.reversed else events):
            event = line.event
            stands = not event.reverses and line.number not in remark.reversed_lines
            if (
                stands
                and event.day in days
                and event.kind() in _RANKS
                and not (isinstance(event, TimePassed) or event.echoes())
            ):
                yield line
