"""The cost chart: the standard one, and a campaign's own copy."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import HIGHEST_LEVEL, Cost
from gm_tool.search import SearchIndex
from gm_tool.wealth.events import ChangedChart

STANDARD_DIFFICULTIES = (0, 2, 4)
_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


@cache
def standard_chart() -> tuple[Cost, ...]:
    return msgspec.json.decode((files("gm_tool_assets") / "chart.json").read_bytes(), type=tuple[Cost, ...])


def chart_of(campaign: Campaign | None, *, with_hidden: bool = False) -> list[Cost]:
    """Cheapest first; the standard chart when there is no campaign."""
    costs = campaign.all(Cost) if campaign else standard_chart()
    shown = (cost for cost in costs if with_hidden or not cost.hidden)
    return sorted(shown, key=lambda cost: (cost.level, cost.difficulty))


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


def public_chart(campaign: Campaign | None) -> tuple[str, Grid]:
    """Whose chart it is, and its lines but for the hidden ones."""
    return campaign.settings.name if campaign else "The standard chart", Grid(chart_of(campaign))


def change_chart(
    campaign: Campaign, event: ChangedChart, *, put: Iterable[Cost] = (), remove: Iterable[Cost] = ()
) -> Draft:
    """Any change to the chart, as one step. A cost with an id replaces that line; one without is added."""
    draft = Draft(campaign, reversible=False)
    for cost in remove:
        draft.remove(cost)
    for cost in put:
        if cost.id:
            draft.put(cost)
        else:
            draft.add(cost)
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
        if alike and name_key(other.name) == name_key(cost.name):
            raise Refusal(f"{other.name} is on the chart already{', though hidden' * other.hidden}.")
    return change_chart(campaign, ChangedChart("changed" if cost.id else "added", cost.name), put=[cost])


def remove_cost(campaign: Campaign, cost: Cost) -> Draft:
    return change_chart(campaign, ChangedChart("removed", cost.name), remove=[cost])


def hide_cost(campaign: Campaign, cost: Cost, hidden: bool) -> Draft:
    event = ChangedChart("hid" if hidden else "showed", cost.name)
    return change_chart(campaign, event, put=[replace(cost, hidden=hidden)])


def reset_chart(campaign: Campaign) -> Draft:
    return change_chart(campaign, ChangedChart("reset"), put=standard_chart(), remove=campaign.all(Cost))
