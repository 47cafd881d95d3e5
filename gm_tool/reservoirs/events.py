"""What happens under Reservoirs, and how it is told."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Self

from gm_tool.copying import replace
from gm_tool.model.event import Event, Mention, Ref, Role, Text, Words
from gm_tool.model.records import System
from gm_tool.reservoirs.dice import Fall
from gm_tool.words import capitalised, counted, dice, listed, several


class ReservoirsEvent(Event, frozen=True, kw_only=True):
    system: System | None = "reservoirs"


def done_by(owner: Ref | None, text: str, subject: str, fall: Fall | None = None) -> Words:
    """With no owner, it is the party's doing."""
    return Words(text if owner else f"The party {text}", owner, subject, str(fall or ""))


def _loss(lost: int, reservoir: Ref, ran_dry: bool) -> str:
    if not lost:
        return "lost nothing"
    return f"lost {'a die' if lost == 1 else dice(lost)}" + f": {reservoir.name} has run dry" * ran_dry


class StartedWithDice(ReservoirsEvent, frozen=True):
    character: Ref
    reservoir: Ref
    count: int
    minor = True

    def role(self) -> Role:
        return "bookkeeping"

    def words(self) -> Words:
        return Words(f"started with {dice(self.count)} of {self.reservoir.name}", self.character)


class BeganToCount(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref
    count: int
    fall: Fall | None = None
    ran_short: Ref | None = None

    def part(self) -> Hashable:
        return self.reservoir.id

    def words(self) -> Words:
        how = f"ran short of {self.ran_short.name}: now" if self.ran_short else "began to count"
        return done_by(
            self.owner,
            f"{how} {self.reservoir.name}, with {dice(self.count)}",
            self.reservoir.name,
            self.fall,
        )

    def headline(self, events: Sequence[Event]) -> str:
        made = [each for each in events if isinstance(each, BeganToCount)]
        shares = ", ".join(f"{each.owner.name if each.owner else 'The party'} {each.count}" for each in made)
        return f"Created {self.reservoir.name}: {shares}" if len(made) > 1 else super().headline(events)


class SpentAtRisk(ReservoirsEvent, frozen=True):
    character: Ref
    reservoir: Ref
    risk: int
    fall: Fall
    on: Text = ""
    found: Ref | None = None
    quantity: int = 1
    ran_dry: bool = False
    bought: bool = False  # what was "found" is what it was spent on

    def words(self) -> Words:
        subject = several(self.found.name, self.quantity) if self.found else self.on or self.reservoir.name
        text = (
            f"found {subject} in the pack"
            if self.found and not self.bought
            else f"spent {self.reservoir.name}" + f" on {subject}" * bool(self.on or self.found)
        )
        loss = _loss(self.fall.size - self.fall.kept, self.reservoir, self.ran_dry)
        return Words(
            f"{text} at Risk {self.risk}, {loss}", self.character, subject, str(self.fall), self.fall.working
        )


class UsedPortions(ReservoirsEvent, frozen=True):
    character: Ref
    reservoir: Ref
    falls: tuple[Fall, ...]  # one for each portion
    shared: bool = False
    ran_dry: bool = False
    with_everyone: bool = False

    def folds_by(self) -> Hashable:
        return self.reservoir.id

    def folded(self, alike: Sequence[Self]) -> Words:
        falls = tuple(fall for each in alike for fall in each.falls)
        return replace(self, falls=falls, ran_dry=alike[-1].ran_dry).words()

    @property
    def lost(self) -> int:
        return sum(not fall.kept for fall in self.falls)

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        amount = counted(len(self.falls), "portion") if len(self.falls) > 1 else "a portion"
        loss = _loss(self.lost, self.reservoir, self.ran_dry)
        text = f"used {amount} of {'the party’s ' * self.shared}{self.reservoir.name}, {loss}"
        return Words(text, self.character, self.reservoir.name, "; ".join(map(str, self.falls)))

    def headline(self, events: Sequence[Event]) -> str:
        return _everyone_used(events) if self.with_everyone and len(events) > 1 else super().headline(events)


class HadNone(ReservoirsEvent, frozen=True):
    character: Ref
    reservoir: Mention  # their own, or else another's of that name

    def about(self) -> list[int]:
        return [*super().about(), self.reservoir.id]

    def words(self) -> Words:
        return Words(f"had no {self.reservoir.name}", self.character, self.reservoir.name)

    def headline(self, events: Sequence[Event]) -> str:
        return _everyone_used(events)


def _everyone_used(events: Sequence[Event]) -> str:
    used = [each for each in events if isinstance(each, UsedPortions)]
    without = [each for each in events if isinstance(each, HadNone)]
    sought: list[UsedPortions | HadNone] = [*used, *without]
    names = {each.reservoir.name.casefold(): each.reservoir.name for each in reversed(sought)}
    losses = Counter(each.character.name for each in used for _ in range(each.lost))
    if set(losses.values()) <= {1}:
        lost = f"{listed(losses) or 'Nobody'} lost a die"
    else:
        lost = listed(f"{name} lost {dice(count)}" for name, count in losses.items())
    dry = [
        f"{'The party' if each.shared else each.character.name}’s {each.reservoir.name}"
        for each in used
        if each.ran_dry
    ]
    news = [f"Everyone used {listed(reversed(names.values()))}", lost]
    news += [f"{listed(dry)} ran dry"] if dry else []
    news += [f"{listed(dict.fromkeys(each.character.name for each in without))} had none"] if without else []
    return ". ".join(map(capitalised, news))


class Paid(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref
    count: int
    to: Mention | None = None
    supplies: bool = False  # not General Resource

    def words(self) -> Words:
        what, to = dice(self.count) + f" of {self.reservoir.name}" * self.supplies, self.to
        verb = "gave" if self.supplies and to else "paid"
        return done_by(
            self.owner, f"{verb} {what}" + (f" to {to.or_else('someone')}" if to else ""), self.reservoir.name
        )


class WasPaid(ReservoirsEvent, frozen=True):
    owner: Ref | None
    reservoir: Ref
    count: int
    by: Mention | None = None
    supplies: bool = False

    def words(self) -> Words:
        text = (
            f"was given {dice(self.count)} of {self.reservoir.name}"
            if self.supplies
            else f"was paid {dice(self.count)}"
        )
        return done_by(
            self.owner, text + (f" by {self.by.or_else('someone')}" if self.by else ""), self.reservoir.name
        )

    def headline(self, events: Sequence[Event]) -> str:
        return super().headline(
            [each for each in events if not (isinstance(each, WasPaid) and each.by)] or events
        )


class Refilled(ReservoirsEvent, frozen=True):
    """Or, with a count below zero, lost dice with no roll."""

    owner: Ref | None
    reservoir: Ref
    count: int
    supplies: bool = False

    def resets(self) -> bool:
        return self.supplies and self.count > 0

    def part(self) -> Hashable:
        return self.owner.id if self.owner else 0

    def words(self) -> Words:
        name, amount = self.reservoir.name, dice(abs(self.count))
        if self.resets():
            return done_by(self.owner, f"refilled {name} with {amount}", name)
        return done_by(self.owner, f"{'gained' if self.count > 0 else 'lost'} {amount} of {name}", name)


class Looted(ReservoirsEvent, frozen=True):
    character: Ref
    source: Text
    fall: Fall

    def role(self) -> Role:
        return "story"

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return done_by(self.character, f"looted {self.source}", "", self.fall)

    def headline(self, events: Sequence[Event]) -> str:
        finders = [each.character.name for each in events if isinstance(each, Looted)]
        gained = "each gained" if len(finders) > 1 else "gained"
        return f"{listed(finders)} {gained} {dice(self.fall.kept)} from {self.source}"


class TookLoot(ReservoirsEvent, frozen=True):
    character: Ref
    item: Ref
    source: Text
    quantity: int = 1
    minor = True

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        goods = several(self.item.name, self.quantity)
        return Words(f"took {goods} from {self.source}", self.character, goods)
