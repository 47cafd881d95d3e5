"""What a tie or a failure does to a purse."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.draft import Draft
from gm_tool.model.records import Penalty, Purse
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.working import Setback


def restrict(draft: Draft, purse: Purse, reason: str, causes: tuple[int, ...] = ()) -> Setback:
    until = _for_a_month(draft, Penalty(purse=purse.id, kind="restriction", until=0, causes=causes), reason)
    return Setback("restriction", until=until)


def drop(draft: Draft, purse: Purse, reason: str, causes: tuple[int, ...] = ()) -> Setback:
    purse = draft.now(purse)
    level = effective_level(draft.campaign, purse)
    if purse.kind == "temporary":
        if level == 0:
            draft.put(replace(purse, used_up=True))
            return Setback("used up")
        draft.put(replace(purse, level=purse.level - 1))
        return Setback("drop", level - 1)
    if level == 0:
        return restrict(draft, purse, reason, causes)
    until = _for_a_month(draft, Penalty(purse=purse.id, kind="drop", until=0, causes=causes), reason)
    return Setback("drop", level - 1, until)


def _for_a_month(draft: Draft, penalty: Penalty, reason: str) -> str:
    until = draft.campaign.calendar.a_month_after(draft.campaign.today)
    draft.add(replace(penalty, until=until, reason=reason[: limits.NAME_LENGTH]))
    return draft.campaign.label(until)
