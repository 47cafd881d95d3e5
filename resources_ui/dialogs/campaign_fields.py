"""Fields for choosing characters, dates and game sessions."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from gm_tool import limits
from gm_tool.calendar import Calendar, Date
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Character
from resources_ui import theme
from resources_ui.widgets.fields import Dropdown, Number
from resources_ui.widgets.layouts import row
from resources_ui.widgets.text import shortened
from resources_ui.widgets.wings import wings

_MOST_SESSIONS = 5000


def by_name(characters: Iterable[Character], most: int = 60) -> list[tuple[str, int]]:
    return [(shortened(each.name, most) + _bracketed(_out_of_play(each)), each.id) for each in characters]


def game_sessions(campaign: Campaign) -> list[tuple[str, int]]:
    """Newest first, each with the ordinal by which entries know it."""
    ordinals = range(campaign.scene.session, 0, -1)[:_MOST_SESSIONS]
    return [(shortened(campaign.game_session(each).name, 36), each) for each in ordinals]


def _out_of_play(character: Character) -> str:
    return "dead" if character.dead else "retired" * character.retired


def _bracketed(state: str) -> str:
    return f" ({state})" if state else ""


class People(QListWidget):
    def __init__(self, name: str, characters: Sequence[Character], ticked: Collection[int]) -> None:
        super().__init__(wings())
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._toggle)
        self.offer(characters, ticked)

    def offer(self, characters: Sequence[Character], ticked: Collection[int]) -> None:
        self.clear()
        self._characters = characters
        for each in characters:
            state = _out_of_play(each) or ("the GM’s" if each.gms_own else "absent" * each.absent)
            item = QListWidgetItem(each.name + _bracketed(state))
            item.setSizeHint(QSize(0, theme.em(1) + 8))
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setCheckState(Qt.CheckState.Checked if each.id in ticked else Qt.CheckState.Unchecked)
            self.addItem(item)
        self.setFixedHeight(min(len(characters), 7) * (theme.em(1) + 8) + 10)

    @property
    def value(self) -> list[Character]:
        ticks = (self.item(index).checkState() == Qt.CheckState.Checked for index in range(self.count()))
        return list(compress(self._characters, ticks))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem) -> None:
        """The whole line is the target, not only its box."""
        ticked = item.checkState() == Qt.CheckState.Checked
        item.setCheckState(Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)


class DateField(QWidget):
    """Only ever shows a date that exists."""

    changed = Signal()

    def __init__(self, name: str, calendar: Calendar, date: Date) -> None:
        super().__init__(wings())
        self.setAccessibleName(name)
        self.day = Number(f"{name}: day", date.day, 1, limits.COUNT)
        self.period: Dropdown[int] = Dropdown(f"{name}: month")
        self.year = Number(f"{name}: year", date.year, -limits.YEAR, limits.YEAR)
        row(self.day, self.period, self.year, on=self, grow=self.period)
        self.day.valueChanged.connect(self._follow_day)
        self.period.currentIndexChanged.connect(self._follow_period)
        self.year.valueChanged.connect(self._fit)
        self.show_date(calendar, date)

    @property
    def value(self) -> Date:
        return Date(self.year.value(), self.period.value, self.day.value())

    def show_date(self, calendar: Calendar, date: Date) -> None:
        # What was asked for outlives the years passed on the way, as in typing 2024 under 29 February.
        self.calendar, self._wanted = calendar, date
        with QSignalBlocker(self.year):
            self.year.setValue(date.year)
        self._fit()

    def _follow_day(self) -> None:
        self._wanted = self.value
        self.changed.emit()

    def _follow_period(self) -> None:
        self._wanted = self._wanted._replace(period=self.period.value)
        self._fit()

    def _fit(self) -> None:
        calendar, year = self.calendar, self.year.value()
        date = calendar.existing(self._wanted._replace(year=year))
        names = [(each.name, at) for at, each in enumerate(calendar.periods) if calendar.days_of(year, at)]
        self.period.offer(names, date.period)
        days = calendar.days_of(year, date.period)
        with QSignalBlocker(self.day):
            self.day.setRange(days[0], days[-1])
            self.day.setValue(date.day)
        self.changed.emit()
