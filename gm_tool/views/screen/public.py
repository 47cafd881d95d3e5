"""Which events the players' screen may tell, and how it names whoever acted."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.entry import Entry
from gm_tool.model.event import Event, Ref
from gm_tool.model.records import Cost
from gm_tool.views.ledger import lines_among
from gm_tool.views.players_copy import PlayersCopy
from gm_tool.wealth.events import Bought
from gm_tool.words import a_few


class Person(NamedTuple):
    name: str
    seat: int  # their place among the players' characters, which gives their colour


class Sentence(NamedTuple):
    text: str  # follows the actor's name, if there is one
    actor: Person | None = None

    def __str__(self) -> str:
        return f"{self.actor.name} {self.text}" if self.actor else self.text


class Public:
    def __init__(self, whole: Campaign) -> None:
        self._whole, self._players = whole, PlayersCopy(whole)
        self.campaign = self._players.campaign

    def person(self, character: Ref) -> Person:
        return Person(character.name, self._whole.seats.get(character.id, 0))

    def together(self, names: Sequence[str]) -> str:
        """A table of eight would otherwise fill a line with its names."""
        everyone = len(names) > 2 and set(names) == {each.name for each in self.campaign.present}
        return "Everyone" if everyone else a_few(names)

    def events(self, entry: Entry) -> list[Event]:
        """Those that are public, that still stand, and that are of a rule system in use."""
        remark = self.campaign.remark_on(entry.id)
        if remark.reversed:
            return []
        told: Iterable[Event | None] = (self._players.event(entry.id, event) for event in entry.events)
        return [
            event
            for _, number, event in lines_among(self.campaign, entry, told)
            if number not in remark.reversed_lines
            and not event.reverses
            and not (isinstance(event, Bought) and event.goods.name in self._hidden_lines)
        ]

    @cached_property
    def _hidden_lines(self) -> set[str]:
        """By name, which is all that a purchase keeps of its line."""
        return {cost.name for cost in self._whole.all(Cost) if cost.hidden}
