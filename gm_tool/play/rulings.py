"""The GM's last word: any record can be added, changed or removed by hand."""

from collections import defaultdict
from typing import Any

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import plain, with_field
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Entry
from gm_tool.model.records import (
    RESOURCES,
    Belonging,
    Character,
    Penalty,
    Purse,
    Record,
    System,
    differences,
    name_of,
)
from gm_tool.model.secrets import is_secret
from gm_tool.words import listed

_GM_ONLY = {"gm_notes": "GM notes", "secret": "secrecy", "gms_own": "who plays them"}
_FIELD_WORDS = {
    **_GM_ONLY,
    **{str(resource): resource.title() for resource in (*RESOURCES, "wisdom", "tension")},
    "until": "end",
    "used_up": "whether it is used up",
    "permits": "what it permits",
    "rested": "short rest",
    "raises": "limit raises",
    "restores": "points restored",
    "count": "stunts paid",
    "absent": "absence",
}


def add(campaign: Campaign, record: Record, note: str = "") -> Draft:
    draft = Draft(campaign, campaign.system_of(record), note=note)
    record = _vetted(draft, record, None)
    record = gain(draft, record) if isinstance(record, Belonging) else draft.add(record)
    _tell(draft, "added", record)
    return draft


def remove(campaign: Campaign, record: Record, note: str = "") -> Draft:
    if isinstance(record, Character):
        raise Refusal("Characters are retired, never removed, so that their history stays.")
    draft = Draft(campaign, campaign.system_of(record), note=note)
    for system in campaign.all_systems:
        system.removing(draft, record)
    draft.remove(record)
    _tell(draft, "lifted" if isinstance(record, Penalty) else "removed", record)
    return draft


def amend(campaign: Campaign, record: Record, note: str = "") -> Draft:
    """Makes the stored record with this id look like this one."""
    old = campaign.get(type(record), record.id)
    draft = Draft(campaign, note=note)
    record = _vetted(draft, record, old)
    # One event for each system, which may be switched off, and another for what only the GM may see.
    groups: dict[tuple[bool, System | None], dict[str, Any]] = defaultdict(dict)
    for field in differences(old, record):
        groups[field in _GM_ONLY, campaign.system_of(record, field)][field] = getattr(record, field)
    for (gm_only, system), fields in sorted(groups.items(), key=lambda group: not group[0][0]):
        for field, value in fields.items():
            draft.put(with_field(draft.now(record), field, plain(value)))
        what = listed(
            _describe(campaign, old, field, value) for field, value in fields.items() if field != "causes"
        )
        text = f"GM ruling on {_name(campaign, record)}: {what}"
        # Revealing a record in the same breath must not reveal what it used to be.
        secret = gm_only or is_secret(campaign, record.id)
        draft.say(text, subject=name_of(record), topic="ruling", system=system, secret=secret)
    return draft


def annotate(campaign: Campaign, entry: Entry, note: str, gm_note: str, secret: bool) -> Draft:
    draft = Draft(campaign, title=f"Changed the notes on “{entry.name}”", reversible=False)
    old = campaign.remark_on(entry.id)
    new = replace(old, note=None if note == entry.note else note, gm_note=gm_note, secret=secret)
    if new != old:
        draft.remark(new)
    return draft


def _vetted(draft: Draft, record: Record, old: Record | None) -> Record:
    for system in draft.campaign.all_systems:
        record = system.by_hand(draft, record, old)
        for rule in system.caps_passed(draft.campaign, record, old):
            draft.forbid(rule)
    return record


def _tell(draft: Draft, verb: str, record: Record) -> None:
    text = f"GM ruling: {verb} {_name(draft.base, record)}"
    if isinstance(record, Penalty) and verb == "added":
        text += f" until {draft.base.label(record.until)}"
    draft.say(text, subject=name_of(record), topic="ruling")


def _name(campaign: Campaign, record: Record) -> str:
    if isinstance(record, Penalty):
        return f"{name_of(record)} on {_name(campaign, campaign.get(Purse, record.purse))}"
    shared = isinstance(record, Purse) and record.kind != "personal"
    owners = [] if shared or isinstance(record, Character) else campaign.holders(record)
    if len(owners) == 1 and getattr(record, "owner", 0) is not None:
        return f"{campaign.character(owners[0]).name}’s {name_of(record)}"
    return name_of(record)


def _describe(campaign: Campaign, old: Record, field: str, value: object) -> str:
    words = _FIELD_WORDS.get(field, field.replace("_", " "))
    if field == "name":
        return f"renamed from {name_of(old)}"
    if field == "retired":
        return "retired" if value else "back from retirement"
    if field == "until" and isinstance(value, int):
        return f"now ends on {campaign.label(value)}"
    return (
        f"{words} set to {value}"
        if type(value) is int and field not in ("owner", "item")
        else f"changed {words}"
    )
