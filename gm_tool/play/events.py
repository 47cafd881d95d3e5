"""What happens under any rule system, and how it is told."""

from collections.abc import Sequence

from gm_tool.model.event import Event, Topic, Words
from gm_tool.words import counted


class TimePassed(Event, frozen=True):
    days: int

    def topic(self) -> Topic:
        return "time"

    def words(self) -> Words:
        return Words(f"{counted(self.days, 'day')} passed; it is now {self.date}")

    def headline(self, events: Sequence[Event]) -> str:
        upkeep = sum(event.topic() == "upkeep" for event in events)
        return self.words().text + f", after {counted(upkeep, 'upkeep roll')}" * bool(upkeep)
