"""The GM's last word: any record can be added, changed or removed by hand."""

from collections import defaultdict
from typing import Any

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain, lose, pile_for
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Entry
from gm_tool.model.levels import holders
from gm_tool.model.records import (
    HIGHEST_LEVEL,
    HIGHEST_PERSONAL_LEVEL,
    RESOURCES,
    Belonging,
    Character,
    Penalty,
    Purse,
    Record,
    Reservoir,
    Stunt,
    System,
    differences,
    name_of,
    system_of,
)
from gm_tool.model.secrets import is_secret
from gm_tool.reservoirs.using import named, title_of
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
    draft = Draft(campaign, system_of(record), note=note)
    _check(draft, record, None)
    if isinstance(record, Penalty):
        record = replace(record, causes=(draft.id,))
    record = gain(draft, record) if isinstance(record, Belonging) else draft.add(record)
    _tell(draft, "added", record)
    return draft


def remove(campaign: Campaign, record: Record, note: str = "") -> Draft:
    if isinstance(record, Character):
        raise Refusal("Characters are retired, never removed, so that their history stays.")
    if isinstance(record, Purse) and record.kind == "personal":
        raise Refusal("Every character keeps a personal purse.")
    if isinstance(record, Reservoir) and record.general:
        raise Refusal("General Resource cannot be removed.")
    draft = Draft(campaign, system_of(record), note=note)
    draft.remove(record)
    if isinstance(record, Stunt) and record.kind == "increased":
        purse = campaign.personal_purse(record.owner)
        draft.set(purse, level=max(0, purse.level - 1))
    _tell(draft, "lifted" if isinstance(record, Penalty) else "removed", record)
    return draft


def amend(campaign: Campaign, record: Record, note: str = "") -> Draft:
    """Makes the stored record with this id look like this one."""
    old = campaign.get(type(record), record.id)
    if isinstance(record, Purse) and isinstance(old, Purse) and record.level > old.level:
        record = replace(record, used_up=False)
    draft = Draft(campaign, note=note)
    _check(draft, record, old)
    if isinstance(record, Penalty) and isinstance(old, Penalty) and record.reason != old.reason:
        record = replace(record, causes=(*old.causes, draft.id))
    # One event for each system, which may be switched off, and another for what only the GM may see.
    groups: dict[tuple[bool, System | None], dict[str, Any]] = defaultdict(dict)
    for field in differences(old, record):
        groups[field in _GM_ONLY, system_of(record, field)][field] = getattr(record, field)
    for (gm_only, system), fields in sorted(groups.items(), key=lambda group: not group[0][0]):
        draft.set(record, **fields)
        what = listed(
            _describe(campaign, old, field, value) for field, value in fields.items() if field != "causes"
        )
        text = f"GM ruling on {_name(campaign, record)}: {what}"
        # Revealing a record in the same breath must not reveal what it used to be.
        secret = gm_only or is_secret(campaign, record.id)
        draft.tell(text, subject=name_of(record), topic="ruling", system=system, secret=secret)
    return draft


def hand_over(campaign: Campaign, item: Belonging, to: Character, quantity: int) -> Draft:
    """A belonging changes hands; the last of a pile takes its aspects and features along."""
    if to.id == item.owner or not 1 <= quantity <= item.quantity:
        raise Refusal(f"Give from 1 to {item.quantity} of {item.name} to someone else.")
    draft = Draft(campaign)
    attached = campaign.dependents(item.id)
    # An item that stays the same record keeps its history, which in secret hands would turn secret too.
    stays = not pile_for(campaign, replace(item, owner=to.id)) and not is_secret(campaign, to.id)
    if quantity == item.quantity and (attached or stays):
        for record in attached:
            draft.set(record, owner=to.id)
        draft.pass_over()
        draft.set(item, owner=to.id)
    else:
        lose(draft, item, quantity)
        gain(draft, replace(item, id=0, owner=to.id, quantity=quantity))
    amount = f" ×{quantity}" if quantity > 1 else ""
    giver = campaign.character(item.owner)
    draft.tell(f"gave {item.name}{amount} to {to.name}", giver, subject=item.name, about=[to.id])
    # Two piles of one name would read as a contradiction.
    event = draft.events[-1]
    draft.events[-1] = replace(
        event, balances=tuple(each for each in event.balances if each.field != "quantity")
    )
    # A player may know of the gift without knowing the other side.
    for side, other, verb in ((giver, to, "gave away"), (to, giver, "was given")):
        if is_secret(campaign, other.id) and not is_secret(campaign, side.id):
            held = [each.id for each in draft.campaign.owned(Belonging, side.id) if each.name == item.name]
            about = held if side is to else [item.id]
            draft.title = event.sentence
            draft.tell(
                f"{verb} {item.name}{amount}", side, subject=item.name, about=about, secret=item.secret
            )
    return draft


def use_up(campaign: Campaign, item: Belonging) -> Draft:
    draft = Draft(campaign)
    lose(draft, item, 1)
    draft.tell(f"used up {item.name}", campaign.character(item.owner), subject=item.name)
    return draft


def annotate(campaign: Campaign, entry: Entry, note: str, gm_note: str, secret: bool) -> Draft:
    draft = Draft(campaign, title=f"Changed the notes on “{entry.name}”", reversible=False)
    old = campaign.remark_on(entry.id)
    new = replace(old, note=None if note == entry.note else note, gm_note=gm_note, secret=secret)
    if new != old:
        draft.remark(entry.id, note=new.note, gm_note=gm_note, secret=secret)
    return draft


def _check(draft: Draft, record: Record, old: Record | None) -> None:
    if isinstance(record, Purse):
        if not record.members:
            raise Refusal("Choose who uses the purse.")
        highest = HIGHEST_PERSONAL_LEVEL if record.kind == "personal" else HIGHEST_LEVEL
        if record.level > max(highest, getattr(old, "level", 0)):
            draft.forbid(f"A {record.kind} purse goes up to level {highest}.")
    elif isinstance(record, Reservoir):
        if (namesake := named(draft.base, record.owner, record.name)) and namesake.id != record.id:
            raise Refusal(f"{title_of(draft.base, namesake)} exists already.")
    elif isinstance(record, Penalty) and record.until <= draft.base.today:
        raise Refusal("A penalty ends after today. To end it now, lift it.")


def _tell(draft: Draft, verb: str, record: Record) -> None:
    text = f"GM ruling: {verb} {_name(draft.base, record)}"
    if isinstance(record, Penalty) and verb == "added":
        text += f" until {draft.base.label(record.until)}"
    draft.tell(text, subject=name_of(record), topic="ruling")


def _name(campaign: Campaign, record: Record) -> str:
    if isinstance(record, Penalty):
        return f"{name_of(record)} on {_name(campaign, campaign.get(Purse, record.purse))}"
    shared = isinstance(record, Purse) and record.kind != "personal"
    owners = [] if shared or isinstance(record, Character) else holders(campaign, record)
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
