"""What a tie or a failure does to a purse. Each function returns the consequence in words."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.draft import Draft
from gm_tool.model.records import Penalty, Purse
from gm_tool.wealth.levels import effective_level


def restrict(draft: Draft, purse: Purse, reason: str, causes: tuple[int, ...] = ()) -> str:
    until = _for_a_month(draft, Penalty(purse=purse.id, kind="restriction", until=0, causes=causes), reason)
    return f"restricted until {until}"


def drop(draft: Draft, purse: Purse, reason: str, causes: tuple[int, ...] = ()) -> str:
    purse = draft.now(purse)
    level = effective_level(draft.campaign, purse)
    if purse.kind == "temporary":
        if level == 0:
            draft.put(replace(purse, used_up=True))
            return "used up"
        draft.put(replace(purse, level=purse.level - 1))
        return f"drops to level {level - 1}"
    if level == 0:
        return restrict(draft, purse, reason, causes)
    until = _for_a_month(draft, Penalty(purse=purse.id, kind="drop", until=0, causes=causes), reason)
    return f"drops to level {level - 1} until {until}"


def _for_a_month(draft: Draft, penalty: Penalty, reason: str) -> str:
    until = draft.campaign.calendar.a_month_after(draft.campaign.today)
    draft.add(replace(penalty, until=until, reason=reason[: limits.NAME_LENGTH]))
    return draft.campaign.label(until)
