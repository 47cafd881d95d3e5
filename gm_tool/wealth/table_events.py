"""Sales, shares, plain rolls and compels under Wealth, and how they are told."""

from collections.abc import Hashable

from gm_tool.model.event import Mention, Ref, Role, Topic, Words
from gm_tool.model.records import PenaltyKind, System
from gm_tool.model.sale import Gained
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.events import WealthEvent
from gm_tool.wealth.working import Working
from gm_tool.words import capitalised, signed


class _PurseGained(Gained, frozen=True, kw_only=True):
    system: System | None = "wealth"
    purse: Ref
    owner: Ref | None = None  # of a purse that nobody else uses


class GainedInvoke(_PurseGained, frozen=True, kw_only=True):
    @property
    def what(self) -> str:
        return f"a free invoke on {self.purse.name}"

    def without_sale(self) -> Words:
        text = f"gained {self.what}" if self.owner else f"{self.purse.name} gained a free invoke"
        return Words(text, self.owner, self.purse.name)


class PaidOffPenalty(_PurseGained, frozen=True, kw_only=True):
    penalty: PenaltyKind

    @property
    def what(self) -> str:
        return f"the end of a {self.penalty} on {self.purse.name}"

    def without_sale(self) -> Words:
        return Words(f"A {self.penalty} on {self.purse.name} was lifted", subject=self.purse.name)


class GainedPurse(_PurseGained, frozen=True, kw_only=True):
    level: int
    raised: bool = False  # rather than founded

    @property
    def what(self) -> str:
        if self.raised:
            return f"{self.purse.name} raised to level {self.level}"
        return f"{self.purse.name}, a temporary purse of level {self.level}"

    def without_sale(self) -> Words:
        how = "rose to" if self.raised else "was founded at"
        return Words(f"{self.purse.name} {how} level {self.level}", subject=self.purse.name)


class TookAShare(WealthEvent, frozen=True):
    character: Ref
    purse: Ref
    minor = True

    def words(self) -> Words:
        return Words(f"took a share in {self.purse.name}", self.character, self.purse.name)


class RolledFate(WealthEvent, frozen=True):
    character: Ref | None  # nobody, for the GM
    roll: Working

    def words(self) -> Words:
        roll = self.roll
        text = f"rolled {signed(roll.total)}"
        if roll.opposed:
            text += f" against {roll.difficulty}: {roll.outcome.value}"
        text = text if self.character else f"The GM {text}"
        return Words(text, self.character, signed(roll.total), roll.dice, capitalised(str(roll)))


class DiscardedFate(WealthEvent, frozen=True):
    character: Ref | None
    throws: tuple[FateDice, ...]

    def topic(self) -> Topic:
        return "ruling"

    def words(self) -> Words:
        text = "discarded a roll" if self.character else "The GM discarded a roll"
        return Words(text, self.character, dice=", then ".join(map(str, self.throws)))


class Compelled(WealthEvent, frozen=True):
    character: Ref
    aspect: Mention | None = None
    refused: bool = False

    def role(self) -> Role:
        return "story"

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        aspect = self.aspect.name if self.aspect else ""
        text = f"{'refused' if self.refused else 'accepted'} a compel" + f" on {aspect}" * bool(aspect)
        return Words(text, self.character, aspect)
