"""What happens to belongings and loot, and how it is told."""

from collections.abc import Hashable, Sequence
from typing import Literal

from gm_tool.model.event import Event, Mention, Ref, Text, Topic, Words
from gm_tool.words import a_few, dice, several


class _Goods(Event, frozen=True):
    character: Ref | None  # nobody, for the party
    item: Ref

    def _did(self, text: str, quantity: int) -> Words:
        """`text` has a gap for the goods."""
        goods = several(self.item.name, quantity)
        text = text.replace("{}", goods, 1)
        return Words(text if self.character else f"The party {text}", self.character, goods)

    def part(self) -> Hashable:
        return self.character.id if self.character else 0


class Found(_Goods, frozen=True):
    quantity: int = 1

    def words(self) -> Words:
        return self._did("found {}", self.quantity)


class UsedUp(_Goods, frozen=True):
    quantity: int = 1

    def words(self) -> Words:
        return self._did("used up {}", self.quantity)


class Sold(_Goods, frozen=True):
    quantity: int = 1

    def part(self) -> Hashable:
        return None

    def words(self) -> Words:
        return self._did("sold {}", self.quantity)


class Gave(_Goods, frozen=True):
    """Each side of a gift has its own event, since either may be secret."""

    to: Mention
    quantity: int = 1

    def part(self) -> Hashable:
        return self.item.name.casefold()  # all that the two sides have in common

    def words(self) -> Words:
        return self._did(f"gave {{}} to {self.to.or_else('someone')}", self.quantity)

    def headline(self, events: Sequence[Event]) -> str:
        gifts = [each for each in events if isinstance(each, Gave) and each.character == self.character]
        if len(gifts) < max(2, len(events)):
            return super().headline(events)
        goods = a_few(several(each.item.name, each.quantity) for each in gifts)
        return self._did("passed on", 1).sentence + f" {goods} to {a_few(each.to.name for each in gifts)}"


class WasGiven(_Goods, frozen=True):
    by: Mention
    quantity: int = 1
    minor = True

    def part(self) -> Hashable:
        return self.item.name.casefold()

    def echoes(self) -> bool:
        return bool(self.by.name)

    def words(self) -> Words:
        return self._did(f"was given {{}} by {self.by.or_else('someone')}", self.quantity)


class _OfLoot(Event, frozen=True):
    """In no ledger, so that loot leaves no trace of having been prepared."""

    loot: Text

    def topic(self) -> Topic:
        return "aside"

    def gm_only(self) -> bool:
        return True


class PreparedLoot(_OfLoot, frozen=True):
    how: Literal["Prepared", "Changed", "Removed"]

    def words(self) -> Words:
        return Words(f"{self.how} the loot “{self.loot}”")


class HandedOut(_OfLoot, frozen=True):
    things: tuple[Text, ...] = ()
    dice: int | None = None  # that each finder gained from its chest

    def words(self) -> Words:
        chest = [] if self.dice is None else [f"{dice(self.dice)} each from the chest"]
        things = filter(None, [a_few(self.things), *chest])
        return Words(f"Handed out “{self.loot}”: {'; '.join(things)}")

    def headline(self, events: Sequence[Event]) -> str:
        return self.words().text
