"""What typed words could mean."""

from dataclasses import dataclass

from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost
from gm_tool.reservoirs.task import Task


@dataclass(frozen=True)
class Shop:
    """Opens the purchase panel on a cost; with a buyer, begins to buy it. A cost with no id is made up."""

    cost: Cost
    buyer: int | None = None
    at_once: bool = False  # if it takes no roll; never on a guess at what was meant


@dataclass(frozen=True)
class PassTime:
    days: int


@dataclass(frozen=True)
class ShowLedger:
    character: int


Action = Draft | Task | Shop | PassTime | ShowLedger


@dataclass(frozen=True)
class Suggestion:
    words: str  # what Tab completes to
    effect: str  # exactly what Enter will do
    action: Action | None  # None when it cannot be done, and `effect` says why
    distance: int = 0  # from what was typed
