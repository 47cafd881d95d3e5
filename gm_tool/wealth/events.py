"""What happens when things are bought or priced, and how it is told."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import starmap
from typing import Literal, Self

from gm_tool.model.event import Event, Mention, Ref, Role, Text, Topic, Words
from gm_tool.model.records import System, Value
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.working import Setback, Working
from gm_tool.words import a_few, counted, in_place, listed, several

ChartEdit = Literal[
    "added",
    "changed",
    "removed",
    "hid",
    "showed",
    "reset",
    "imported",
    "packed",
    "priced",
    "withdrew",
    "added place",
    "described place",
    "removed place",
]


class WealthEvent(Event, frozen=True, kw_only=True):
    system: System | None = "wealth"


class Price(Value, frozen=True, array_like=True):
    level: int
    difficulty: int


class Bought(WealthEvent, frozen=True):
    buyer: Ref
    goods: Ref
    purse: Ref
    paid_from: Literal["own purse", "shared purse", "reserves"]
    purse_level: int
    agreed: Price
    asked: Price | None = None  # before haggling, where that differs
    quantity: int = 1
    bulk: bool = False
    aspect: Mention | None = None
    roll: Working | None = None
    walked_away: bool = False
    setback: Setback | None = None
    bill: bool = False  # the goods are a plan that fell due

    def role(self) -> Role:
        # What is used up at once moves no number, and would otherwise go untold.
        return "story" if self.roll or self.bill or not self.balances else "tally"

    def folds_by(self) -> Hashable:
        plain = not (self.roll or self.bill or self.bulk or self.asked or self.paid_from == "reserves")
        return (self.buyer.id, self.purse.id) if plain else None

    def folded(self, alike: Sequence[Self]) -> Words:
        basket: Counter[str] = Counter()
        for each in alike:
            basket[each.goods.name] += each.quantity
        goods = listed(starmap(several, basket.items()))
        purse = f" with {self.purse.name}" * (self.paid_from == "shared purse")
        return Words(f"bought {goods}{purse}, no roll", self.buyer, goods)

    def topic(self) -> Topic:
        return "purchase"

    def part(self) -> Hashable:
        return (self.goods.id, self.day) if self.bill else (self.buyer.id, self.goods.name)

    def news(self, alike: Sequence[Self]) -> str:
        paid = [each.goods.name for each in alike if not each.walked_away]
        return f"Paid {a_few(paid)}" * bool(paid)

    def words(self) -> Words:
        goods, shared = several(self.goods.name, self.quantity), self.paid_from == "shared purse"
        verbs = ("paid", "did not pay") if self.bill else ("bought", "walked away from")
        text = f"{verbs[self.walked_away]} {goods}{' in bulk' * self.bulk}"
        if self.paid_from != "own purse":
            text += f" with {self.purse.name if shared else 'Financial Reserves'}"
        text += f" on a {self.roll.outcome.value}" if self.roll else ", no roll"
        if self.setback:
            text += f"; {self._setback}"
        return Words(text, self.buyer, goods, self.roll.dice if self.roll else "", self._working())

    def headline(self, events: Sequence[Event]) -> str:
        """Of a basket: who bought what, and then only what went badly."""
        purchases = [each for each in events if isinstance(each, Bought) and not each.bill]
        if len(events) < 2 or len(purchases) < len(events):
            return super().headline(events)
        goods: dict[str, list[str]] = {}
        for each in purchases:
            if not each.walked_away:
                goods.setdefault(each.buyer.name, []).append(several(each.goods.name, each.quantity))
        buyers: dict[str, list[str]] = {}
        for buyer, theirs in goods.items():
            buyers.setdefault(a_few(theirs), []).append(buyer)
        lines = [f"{a_few(names, 5)} bought {what}" for what, names in buyers.items()]
        for each in purchases:
            what = [f"walked away from {each.goods.name}"] * each.walked_away + [each._setback] * bool(
                each.setback
            )
            lines += [f"{each.buyer.name}: {', '.join(what)}"] * bool(what)
        return "; ".join(lines)

    @property
    def _setback(self) -> str:
        return f"{'the purse' if self.paid_from == 'shared purse' else 'Resources'} {self.setback}"

    def _working(self) -> str:
        agreed, asked = self.agreed, self.asked or self.agreed
        text = f"Level {agreed.level}" + f" (asked {asked.level})" * (asked.level != agreed.level)
        if agreed.level != self.purse_level:
            purse = self.purse.name if self.paid_from == "shared purse" else "Resources"
            text += f", with {purse} {self.purse_level}"
        if self.roll:
            text += f"; {self.roll}" + f" (asked {asked.difficulty})" * (
                asked.difficulty != agreed.difficulty
            )
        return text


class TookLoan(WealthEvent, frozen=True):
    character: Ref
    aspect: Ref
    bought: Text  # never told: it makes one part with the purchase
    minor = True

    def role(self) -> Role:
        return "gain"

    def part(self) -> Hashable:
        return self.character.id, self.bought

    def words(self) -> Words:
        return Words(f"took {self.aspect.name}", self.character, self.aspect.name)


class RanIntoDebt(WealthEvent, frozen=True):
    character: Ref
    debt: Ref
    due: Text
    bought: Text  # as for the loan

    def role(self) -> Role:
        return "story"

    def part(self) -> Hashable:
        return self.character.id, self.bought

    def words(self) -> Words:
        return Words(f"ran into debt: {self.debt.name} is due on {self.due}", self.character, self.debt.name)


class CameToAnEnd(WealthEvent, frozen=True):
    goods: Ref
    owner: Ref | None = None  # nobody, for the party's

    def words(self) -> Words:
        whose = f"{self.owner.name}’s" if self.owner else "The party’s"
        return Words(f"{whose} {self.goods.name} came to an end", subject=self.goods.name)

    def news(self, alike: Sequence[Self]) -> str:
        return f"Ended, and on offer again: {a_few(each.goods.name for each in alike)}"


class LetGo(WealthEvent, frozen=True):
    goods: Text

    def topic(self) -> Topic:
        return "aside"

    def gm_only(self) -> bool:
        return True

    def words(self) -> Words:
        return Words(f"Did not buy {self.goods} again")


class Discarded(WealthEvent, frozen=True):
    """Dice that were seen and then thrown away cost nothing, but are logged."""

    throws: tuple[tuple[FateDice, ...], ...]  # each roll's, with its re-rolls
    roller: Ref | None = None  # nobody, for the upkeep of a skip that was called off
    goods: Text = ""  # none, for an advantage
    purses: tuple[Ref, ...] = ()
    bill: Ref | None = None

    def topic(self) -> Topic:
        return "ruling"

    def words(self) -> Words:
        dice = "; ".join(", then ".join(map(str, roll)) for roll in self.throws[:100])
        if self.roller is None:
            return Words(f"Discarded {counted(len(self.throws), 'upkeep roll')}; no time passed", dice=dice)
        goods = self.bill.name if self.bill else self.goods
        what = f"for {goods}" if goods else "to create an advantage"
        return Words(f"discarded a roll {what}", self.roller, dice=dice)


class ChangedChart(WealthEvent, frozen=True):
    how: ChartEdit
    line: Text = ""
    rows: tuple[tuple[str, int], ...] = ()  # of an import: what became of them, and how many
    place: Text = ""

    def topic(self) -> Topic:
        return "setup"

    def gm_only(self) -> bool:
        return True  # it may name a hidden line

    def words(self) -> Words:
        rows = ", ".join(f"{count:,} {fate}" for fate, count in self.rows)
        market = f" into the market {in_place(self.place)}" * bool(self.place)
        texts = {
            "added": f"Added {self.line} to the cost chart",
            "changed": f"Changed {self.line} on the cost chart",
            "removed": f"Removed {self.line} from the cost chart",
            "hid": f"Hid {self.line} on the cost chart",
            "showed": f"Brought back {self.line} on the cost chart",
            "reset": "Reset the cost chart",
            "imported": f"Imported a price list{market}: {rows}",
            "packed": f"Added the cost pack to the chart: {rows}",
            "priced": f"Set the price of {self.line} {in_place(self.place)}",
            "withdrew": f"{self.line} is not sold {in_place(self.place)}",
            "added place": f"Added a market {in_place(self.place)}",
            "described place": f"Changed the place “{self.place}”",
            "removed place": f"Removed the market {in_place(self.place)}",
        }
        return Words(texts[self.how])
