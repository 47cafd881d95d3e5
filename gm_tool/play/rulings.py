"""The GM's last word: any record can be added, changed or removed by hand."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import plain, with_field
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import (
    Belonging,
    Character,
    Record,
    Scene,
    System,
    Tickable,
    differences,
    links,
    name_of,
)
from gm_tool.model.secrets import is_secret
from gm_tool.model.ticking import note_secret_name, tick
from gm_tool.play.belongings import find
from gm_tool.play.events import Edit, Left, Ruled

_GM_ONLY = {"gm_notes", "secret", "gms_own"}
_LEAVING = {"retired", "dead"}


def add(campaign: Campaign, record: Record, note: str = "") -> Draft:
    """Most new things are ordinary play, and read as such."""
    if isinstance(record, Belonging):
        return find(campaign, record, note)
    draft = Draft(campaign, note=note)
    record = draft.add(_vetted(draft, record, None))
    arrivals = (system.arrival(draft.campaign, record) for system in campaign.all_systems)
    ends = [_edit(campaign, record, record, "until")] if hasattr(record, "until") else []
    draft.tell(next(filter(None, arrivals), None) or _ruled(campaign, "added", record, ends))
    return draft


def remove(campaign: Campaign, record: Record, note: str = "") -> Draft:
    if isinstance(record, Character):
        raise Refusal(
            "Characters are retired, never removed, so that their history stays. Set their Status to Retired."
        )
    draft = Draft(campaign, note=note)
    for system in campaign.all_systems:
        system.removing(draft, record)
    draft.remove(record)
    draft.tell(_ruled(campaign, "lifted" if hasattr(record, "until") else "removed", record))
    return draft


def amend(campaign: Campaign, record: Record, note: str = "") -> Draft:
    """Makes the stored record with this id look like this one."""
    old = campaign.get(type(record), record.id)
    in_secret = is_secret(campaign, record.id) or (isinstance(record, Tickable) and record.secret)
    draft = Draft(campaign, note=note)
    if isinstance(record, Character) and record.dead:
        record = replace(record, retired=True)
    record = _vetted(draft, record, old)
    changed = differences(old, record)
    # One event for each system, which may be switched off, and another for what only the GM may see.
    groups: dict[tuple[bool, System | None], list[str]] = defaultdict(list)
    for field in changed:
        if field not in _LEAVING:
            private = field in _GM_ONLY or (field == "name" and in_secret)
            groups[private, campaign.system_of(record, field)].append(field)
    for (private, system), fields in sorted(groups.items(), key=lambda group: group[0][0]):
        for field in fields:
            if field == "secret" and isinstance(record, Tickable):
                tick(draft, record.id, record.secret)
            else:
                draft.put(with_field(draft.now(record), field, plain(getattr(record, field))))
        if "name" in fields and in_secret:
            note_secret_name(draft, record, name_of(old))
        edits = [_edit(campaign, old, record, field) for field in fields if field != "causes"]
        draft.tell(replace(_ruled(campaign, "amended", record, edits), system=system, private=private))
    if isinstance(record, Character) and _LEAVING.intersection(changed):
        draft.put(replace(draft.now(record), retired=record.retired, dead=record.dead))
        draft.tell(
            Left(Ref.to(record), "died" if record.dead else "retired" if record.retired else "came back")
        )
    return draft


def _vetted(draft: Draft, record: Record, old: Record | None) -> Record:
    for system in draft.campaign.all_systems:
        record = system.by_hand(draft, record, old)
        for rule in system.caps_passed(draft.campaign, record, old):
            draft.forbid(rule)
    return record


def _ruled(
    campaign: Campaign,
    how: Literal["added", "removed", "lifted", "amended"],
    record: Record,
    edits: Iterable[Edit] = (),
) -> Ruled:
    """Names the record with all that it rests on, so that the line is as secret as they are."""
    resting = {field: target for field, target in links(record) if field != "item"}
    on = campaign.find(resting.get("purse", resting.get("reservoir", 0)))
    if on and "owner" not in resting:
        resting = dict(links(on))
    personal = getattr(on or record, "kind", "") == "personal"
    owner = campaign.find(resting.get("members" if personal else "owner", 0))
    thing = None if isinstance(record, Scene) else Ref.to(record)
    on_ref, owner_ref = (Ref.to(each) if each else None for each in (on, owner))
    return Ruled(how, thing, on_ref, owner_ref, tuple(edits), system=campaign.system_of(record))


def _edit(campaign: Campaign, old: Record, record: Record, field: str) -> Edit:
    value = getattr(record, field)
    if field == "name":
        return Edit(field, name_of(old))
    if field == "secret":
        return Edit(field, int(value))
    if field in ("until", "due", "last_day") and value is not None:
        return Edit(field, campaign.label(value))
    return Edit(
        field, value if type(value) is int and field not in ("owner", "item", "loan", "reservoir") else None
    )
