"""What happens to aspects, fate points, stunts and penalties, and how it is told."""

from collections.abc import Hashable

from gm_tool.model.event import Mention, Ref, Role, Topic, Words
from gm_tool.model.records import PenaltyKind
from gm_tool.wealth.events import WealthEvent
from gm_tool.wealth.working import Working, lent_by
from gm_tool.words import capitalised, counted, listed


class RolledAdvantage(WealthEvent, frozen=True):
    character: Ref
    aspect: Ref
    roll: Working
    invokes: int = 0
    boost: bool = False

    def role(self) -> Role:
        return "story" if self.invokes or self.boost else "tally"

    @property
    def gain(self) -> str:
        return (
            "a boost"
            if self.boost
            else counted(self.invokes, "free invoke")
            if self.invokes
            else "nothing gained"
        )

    def words(self) -> Words:
        text = f"rolled for the advantage {self.aspect.name}: {self.roll.outcome.value}, {self.gain}"
        return Words(text, self.character, self.aspect.name, self.roll.dice, capitalised(str(self.roll)))


class InvokedElsewhere(WealthEvent, frozen=True):
    character: Ref
    aspect: Ref
    lender: Mention | None = None

    def words(self) -> Words:
        text = f"invoked {self.aspect.name}{lent_by(self.lender)} on another roll"
        return Words(text, self.character, self.aspect.name)


class GainedAspect(WealthEvent, frozen=True):
    character: Ref
    aspect: Ref

    def role(self) -> Role:
        return "gain"

    def words(self) -> Words:
        return Words(f"gained the aspect {self.aspect.name}", self.character, self.aspect.name)


class CameInto(WealthEvent, frozen=True):
    purse: Ref
    members: tuple[Mention, ...]

    def role(self) -> Role:
        return "story"

    def words(self) -> Words:
        members = listed(member.name for member in self.members if member.name)
        return Words(f"{members or 'Someone'} came into {self.purse.name}", subject=self.purse.name)


class MovedFatePoints(WealthEvent, frozen=True):
    character: Ref
    by: int

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return Words(
            f"{'spent' if self.by < 0 else 'gained'} {counted(abs(self.by), 'fate point')}", self.character
        )


class Refreshed(WealthEvent, frozen=True):
    character: Ref
    minor = True

    def role(self) -> Role:
        return "bookkeeping"

    def resets(self) -> bool:
        return True

    def words(self) -> Words:
        return Words("refreshed fate points", self.character)


class StartedAtLevel(WealthEvent, frozen=True):
    character: Ref
    purse: Ref
    level: int
    minor = True

    def role(self) -> Role:
        return "bookkeeping"

    def words(self) -> Words:
        return Words(f"started at Resources {self.level}", self.character)


class TookStunt(WealthEvent, frozen=True):
    character: Ref
    stunt: Ref
    paid: int = 0  # in stunts, for a level of Increased Resources
    traded: int = 0

    def role(self) -> Role:
        return "gain"

    def words(self) -> Words:
        name, trade = self.stunt.name, f", trading in {self.traded} Financial Reserves" * bool(self.traded)
        text = (
            f"took {name} for {counted(self.paid, 'stunt')}{trade}" if self.paid else f"took the stunt {name}"
        )
        return Words(text, self.character, name)


class MarkedReserves(WealthEvent, frozen=True):
    character: Ref
    spent: bool

    def topic(self) -> Topic:
        return "ruling"

    def words(self) -> Words:
        state = "used" if self.spent else "ready"
        return Words(f"GM ruling: marked {self.character.name}’s Financial Reserves as {state}")


class ReservesCameBack(WealthEvent, frozen=True):
    character: Ref
    minor = True

    def words(self) -> Words:
        return Words("has Financial Reserves again", self.character)


class PenaltyEnded(WealthEvent, frozen=True):
    purse: Ref
    penalty: PenaltyKind
    owner: Ref | None = None  # of a personal purse
    minor = True

    def words(self) -> Words:
        if self.owner:
            return Words(f"recovered from a {self.penalty}", self.owner)
        return Words(f"A {self.penalty} on {self.purse.name} ended")
