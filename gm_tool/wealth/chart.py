"""The cost chart: the standard one, and a campaign's own copy."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from operator import attrgetter

import msgspec

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import HIGHEST_LEVEL, Cost, Lasts, LocalPrice
from gm_tool.search import SearchIndex
from gm_tool.wealth.events import ChangedChart

STANDARD_DIFFICULTIES = (0, 2, 4)
_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


@cache
def standard_chart() -> tuple[Cost, ...]:
    return msgspec.json.decode((files("gm_tool_assets") / "chart.json").read_bytes(), type=tuple[Cost, ...])


@cache
def _standard_lasts() -> dict[tuple[str, int, int, str], Lasts | None]:
    return {(cost.name, cost.level, cost.difficulty, cost.category): cost.lasts for cost in standard_chart()}


def lasts_of(cost: Cost) -> Lasts:
    """Older campaigns never said, so their standard lines are known by sight and nothing is rewritten."""
    return (
        cost.lasts or _standard_lasts().get((cost.name, cost.level, cost.difficulty, cost.category)) or "kept"
    )


def edited(old: Cost, new: Cost) -> Cost:
    """The new version of a line, which lasts as long as the old one unless it says otherwise."""
    wanted, unsaid = new.lasts or lasts_of(old), replace(new, lasts=old.lasts)
    return unsaid if lasts_of(unsaid) == wanted else replace(new, lasts=wanted)


def chart_of(campaign: Campaign | None, *, with_hidden: bool = False) -> list[Cost]:
    """The usual prices, with no place's own goods; the standard chart when there is no campaign."""
    costs = campaign.all(Cost) if campaign else standard_chart()
    return cheapest_first(cost for cost in costs if cost.market is None and (with_hidden or not cost.hidden))


def cheapest_first(costs: Iterable[Cost]) -> list[Cost]:
    return sorted(costs, key=attrgetter("level", "difficulty"))


def chart_index(costs: Iterable[Cost]) -> SearchIndex[Cost]:
    return SearchIndex(costs, lambda cost: cost.name, lambda cost: cost.category)


def categories(costs: Iterable[Cost]) -> list[str]:
    return sorted({cost.category for cost in costs} - {""}, key=str.casefold)


class Grid:
    """Costs by level and difficulty."""

    def __init__(self, costs: Iterable[Cost]) -> None:
        self._cells: dict[tuple[int, int], list[Cost]] = defaultdict(list)
        for cost in costs:
            self._cells[cost.level, cost.difficulty].append(cost)
        self.levels = sorted({*range(HIGHEST_LEVEL + 1), *(level for level, _ in self._cells)})
        self.difficulties = sorted({*STANDARD_DIFFICULTIES, *(difficulty for _, difficulty in self._cells)})

    def cell(self, level: int, difficulty: int) -> list[Cost]:
        return self._cells.get((level, difficulty), [])


def change_chart(
    campaign: Campaign, event: ChangedChart, *, put: Iterable[Cost] = (), remove: Iterable[Cost] = ()
) -> Draft:
    """Any change to the chart, as one step. A cost with an id replaces that line; one without is added."""
    draft = Draft(campaign, reversible=False)
    rewrite(draft, put, remove)
    return told(draft, event)


def rewrite(draft: Draft, put: Iterable[Cost] = (), remove: Iterable[Cost] = ()) -> None:
    gone = {cost.id: cost for cost in remove}
    for price in [each for each in draft.campaign.all(LocalPrice) if each.line in gone]:
        draft.remove(price)
    for cost in gone.values():
        draft.remove(cost)
    for cost in put:
        if cost.id:
            draft.put(edited(draft.now(cost), cost))
        else:
            draft.add(edited(replace(cost, lasts=None), cost) if cost.lasts == "kept" else cost)


def told(draft: Draft, event: ChangedChart) -> Draft:
    draft.pass_over()
    if draft.changes:
        draft.tell(event)
    return draft


def name_key(name: str) -> str:
    """Two names with one key are the same thing, typed differently."""
    return " ".join(_SOFT_HYPHEN.sub(" ", name.casefold()).replace("'", "").replace("’", "").split())


def save_cost(campaign: Campaign, cost: Cost) -> Draft:
    for other in campaign.all(Cost):
        alike = other.id != cost.id and other.category.casefold() == cost.category.casefold()
        # Two places may each have their own goods of one name.
        together = other.market == cost.market or other.market is None
        if alike and together and name_key(other.name) == name_key(cost.name):
            raise Refusal(
                f"{other.name} is on the chart already{', though hidden' * other.hidden}. "
                "Edit that, or choose another name."
            )
    return change_chart(campaign, ChangedChart("changed" if cost.id else "added", cost.name), put=[cost])


def remove_cost(campaign: Campaign, cost: Cost) -> Draft:
    return change_chart(campaign, ChangedChart("removed", cost.name), remove=[cost])


def hide_cost(campaign: Campaign, cost: Cost, hidden: bool) -> Draft:
    event = ChangedChart("hid" if hidden else "showed", cost.name)
    return change_chart(campaign, event, put=[replace(cost, hidden=hidden)])


def reset_chart(campaign: Campaign) -> Draft:
    """Places keep their own goods, and their prices for the standard lines."""
    draft, old = Draft(campaign, reversible=False), chart_of(campaign, with_hidden=True)
    rewrite(draft, standard_chart(), old)
    lines = {name_key(cost.name): cost.id for cost in chart_of(draft.campaign)}
    heirs = {cost.id: lines.pop(name_key(cost.name), 0) for cost in old}
    for price in campaign.all(LocalPrice):
        if heir := heirs.get(price.line):
            draft.add(replace(price, id=0, line=heir))
    return told(draft, ChangedChart("reset"))
