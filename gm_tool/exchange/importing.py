"""What a price list would do to a campaign's chart."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.exchange.prices import amounts_in
from gm_tool.exchange.rows import Item
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Cost, Place, differences
from gm_tool.wealth.chart import edited, lasts_of, name_key, rewrite, told
from gm_tool.wealth.events import ChangedChart
from gm_tool.wealth.lasts import lasts_in_words
from gm_tool.wealth.places import Market, stock, store_place

Treatment = Literal["add", "change", "same", "remove", "skip", "unusable"]
STEP_HEADINGS = ("Row", "Action", "Item", "Level", "Difficulty", "Category", "Why")
_Key = tuple[str, str]  # name and category
_MOST_COMPARISONS = 10_000
_COUNTED: dict[Treatment, str] = {
    "add": "added",
    "change": "changed",
    "same": "unchanged",
    "remove": "removed",
    "skip": "skipped",
    "unusable": "unusable",
}


class Handling(NamedTuple):
    row: int | None
    action: Treatment
    name: str
    reason: str = ""
    cost: Cost | None = None

    @property
    def cells(self) -> list[str | int]:
        cost = self.cost
        values: list[str | int] = [cost.level, cost.difficulty, cost.category] if cost else ["", "", ""]
        return [self.row or "", self.action, self.name, *values, self.reason]


class ImportPlan:
    """With `replacing`, the chart ends up holding the list and nothing else.

    Into a `place`, which is new if it has no id, the usual chart is left alone: a line of it gets a local
    price, or with `replacing` is lacking there, and any other row becomes the place's own goods.
    """

    def __init__(
        self, campaign: Campaign, items: list[Item], *, replacing: bool = False, place: Place | None = None
    ) -> None:
        self.campaign, self.replacing = campaign, replacing
        self._unmatched: dict[str, list[Cost]] = defaultdict(list)
        self._market = Market(campaign, place)
        # In the order of their making, which decides between namesakes.
        for cost in sorted(self._market.lines(), key=lambda cost: cost.id):
            self._unmatched[name_key(cost.name)].append(cost)
        keyed = list(_told_apart(items))
        self._listed = {key for _, key, _ in keyed}
        unlisted = [
            it for name in self._unmatched.keys() - dict(self._listed) for it in self._unmatched[name]
        ]
        self._compared = [] if replacing or len(unlisted) * len(items) > _MOST_COMPARISONS else unlisted
        self.steps = [self._step(*each) for each in keyed]
        added, before = len(self.having("add")), len(list(campaign.all(Cost)))
        if added and added + (len(self.having("same", "change")) if replacing else before) > limits.CHART:
            raise Refusal(f"That would put more than {limits.CHART:,} items on the chart.")
        if replacing:
            why = "not in the list" + ", so not sold here" * bool(place)
            for cost in chain(*self._unmatched.values()):
                if not self._market.lacks(cost) and not (cost.hidden and self._is_local_price(cost)):
                    self.steps.append(Handling(None, "remove", cost.name, why, cost))
        counts = Counter(step.action for step in self.steps)
        self._tally = tuple((word, counts[it]) for it, word in _COUNTED.items() if counts[it] or it == "add")
        self.summary = ", ".join(f"{count:,} {word}" for word, count in self._tally)
        self.has_items = bool(self.having("add", "change", "same"))

    def having(self, *actions: Treatment) -> list[Handling]:
        return [step for step in self.steps if step.action in actions]

    def draft(self, *, skip_unusable: bool = False) -> Draft:
        if (unusable := self.having("unusable")) and not skip_unusable:
            more = f" (and {len(unusable) - 1:,} more rows)" if len(unusable) > 1 else ""
            raise Refusal(f"Row {unusable[0].row} is unusable: {unusable[0].reason}{more}.")
        if not self.has_items:
            raise Refusal("The list has no usable items.")
        draft, place = Draft(self.campaign, reversible=False), self._market.place
        put = [step.cost for step in self.having("add", "change") if step.cost]
        remove = [step.cost for step in self.having("remove") if step.cost]
        if place:
            stock(draft, place if place.id else store_place(draft, place), put, remove)
        else:
            rewrite(draft, put, remove)
        return told(draft, ChangedChart("imported", rows=self._tally, place=place.name if place else ""))

    def _is_local_price(self, cost: Cost) -> bool:
        return self._market.place is not None and cost.market is None

    def _step(self, item: Item, key: _Key, first: Item) -> Handling:
        handled = partial(Handling, item.row, name=item.name)
        if not item.fields:
            return handled("unusable" if item.problem else "skip", reason=item.problem or item.aside)
        if first is not item:
            if first.fields == item.fields:
                return handled("skip", reason=f"a repeat of row {first.row}")
            return handled("unusable", reason=f"row {first.row} has the same name with other values")
        new = Cost(name=item.name, price=item.price, **{"category": item.heading, **item.fields})
        if (old := self._take_match(*key)) is None:
            return handled("add", reason="; ".join(filter(None, [item.price, self._likeness(new)])), cost=new)
        # Short of replacing, what the list does not say stays as the GM had it.
        price = item.price or old.price * (new.level == old.level)
        kept = replace(replace(old, price=price, category=old.category or item.heading), **item.fields)
        new = edited(old, replace(new, id=old.id, market=old.market) if self.replacing else kept)
        if self._is_local_price(old):
            new = replace(old, level=new.level, difficulty=item.fields.get("difficulty", old.difficulty))
        if new == old and not self._market.lacks(old):
            return handled("same", reason=item.price, cost=old)
        was = {field: getattr(old, field) for field in differences(old, new) if field != "lasts"}
        changes = [f"had no {field}" if it == "" else f"{field} was {it}" for field, it in was.items()]
        changes += [f"was {lasts_in_words(lasts_of(old))}"] * (lasts_of(old) != lasts_of(edited(old, new)))
        changes += ["was not sold here"] * self._market.lacks(old)
        return handled("change", reason="; ".join(filter(None, [item.price, *changes])), cost=new)

    def _likeness(self, new: Cost) -> str:
        """Points out a line that may be the same thing spelled another way."""
        names = [it.name for it in self._compared if (it.level, it.difficulty) == (new.level, new.difficulty)]
        close = get_close_matches(new.name, names, 1, 0.8) if names else []
        return f"much like “{close[0]}”, which stays" if close else ""

    def _take_match(self, name: str, category: str) -> Cost | None:
        """The line with this name and category, or else a namesake that no other row claims."""
        namesakes = self._unmatched.get(name, [])
        exact = [cost for cost in namesakes if cost.category.casefold() == category]
        free = exact or [it for it in namesakes if (name, it.category.casefold()) not in self._listed]
        return namesakes.pop(namesakes.index(free[0])) if free else None


def _told_apart(items: list[Item]) -> Iterator[tuple[Item, _Key, Item]]:
    """Each with its key, and the first item of that key. A namesake at another price is named with it."""
    firsts: dict[_Key, Item] = {}
    for item in items:
        key = name_key(item.name), item.fields.get("category", item.heading).casefold()
        if item.price and key in firsts and amounts_in(firsts[key].price) != amounts_in(item.price):
            item = item._replace(name=f"{item.name[: limits.NAME_LENGTH - 33]} ({item.price[:30]})")
            key = name_key(item.name), key[1]
        yield item, key, firsts.setdefault(key, item) if item.fields else item
