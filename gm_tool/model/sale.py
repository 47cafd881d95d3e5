"""What a sale can bring. Each rule system lists its own gains, and the GM picks one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Mention, Words
from gm_tool.model.records import Belonging, Character, Value


@dataclass(frozen=True)
class Sale:
    item: Belonging
    seller: Character  # its owner, or whoever sells for the party
    quantity: int = 1
    level: int | None = None


class Cause(Value, frozen=True, array_like=True):
    """The sale behind a gain. Players see the gain without it while either name is secret."""

    by: Mention
    goods: Mention

    def __str__(self) -> str:
        return f" from {self.by.name}’s sale of {self.goods.name}" * bool(self.by.name and self.goods.name)


@dataclass(frozen=True)
class Amount:
    """The number that the GM can set for a gain."""

    called: str  # what it counts
    lowest: int
    highest: int


@dataclass(frozen=True)
class Gain:
    title: str
    grant: "Callable[[Draft, Gain, Cause], None] | None" = field(default=None, compare=False)
    record: int = 0  # what it falls on, which tells apart two with one title
    usual: bool = False  # offered first
    amount: int = 1
    range: Amount | None = None
    name: str | None = None  # of what it founds
    advice: str = ""


class Gained(Event, frozen=True, kw_only=True):
    """The second half of a sale, apart from the first since either may be secret."""

    sale: Cause

    @property
    def what(self) -> str:
        """As in “sold Horse for …”."""
        raise NotImplementedError

    def words(self) -> Words:
        words = self.without_sale()
        return words._replace(text=f"{words.text}{self.sale}")

    def without_sale(self) -> Words:
        raise NotImplementedError

    def headline(self, events: Sequence[Event]) -> str:
        return f"{events[0].words().sentence} for {self.what}"
