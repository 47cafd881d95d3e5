"""Taking back an older entry by appending its opposite."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import lose
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import plain, with_field
from gm_tool.model.checks import problems
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Add, Entry, Set
from gm_tool.model.records import (
    RESOURCES,
    Belonging,
    Character,
    Feature,
    Penalty,
    Purse,
    Record,
    Remark,
    ReservesUse,
    Stunt,
    differences,
    links,
    name_of,
)
from gm_tool.points.limits import limits_of
from gm_tool.wealth.stunts import stunts_of
from gm_tool.words import capitalised, listed


def reverse(campaign: Campaign, entry: Entry, note: str = "") -> Draft:
    if not entry.reversible:
        raise Refusal(
            "Skips, rests, game sessions, new stories, new characters and settings can only be undone."
        )
    if campaign.remark_on(entry.id).reversed:
        raise Refusal("That entry has been reversed already.")
    draft = Draft(campaign, title=f"Reversed “{entry.name}”", note=note, reversible=False)
    draft.remark(replace(campaign.remark_on(entry.id), reversed=True))
    draft.pass_over()
    remarks = {
        each.record.id for each in entry.changes if isinstance(each, Add) and type(each.record) is Remark
    }
    month_has_turned = any(
        campaign.calendar.next_month(event.day) <= campaign.today for event in entry.events if event.date
    )
    for change in reversed(entry.changes):
        if isinstance(change, Set):
            if change.field not in ("secret", "gms_own"):
                _set_back(draft, change)
            # What was hidden stays so, and what was revealed is hidden again: a reversal tells no secrets.
            elif change.old is True and (record := draft.campaign.find(change.id)):
                draft.put(with_field(record, change.field, True))
        elif isinstance(change.record, Remark):
            continue
        elif isinstance(change, Add):
            _take_away(draft, change.record)
        elif not (isinstance(change.record, ReservesUse) and month_has_turned):
            _bring_back(draft, change.record)
    _cap(draft)
    for _, problem in problems(draft.campaign):
        raise Refusal(f"Too much has changed since: {problem}.")
    events = [event for event in entry.events if event.topic() != "aside"]
    draft.say(
        f"Reversed: {events[-1].sentence if len(events) == 1 else entry.name}",
        topic="ruling",
        system=events[-1].system if events else None,
        who=[id for event in events for id in event.who],
        about=[entry.id, *remarks, *(id for event in events for id in event.about())],
        secret=any(event.gm_only() for event in events),
    )
    return draft


def effects(reversal: Draft) -> list[str]:
    """What a reversal will do, for its preview."""
    balances = reversal.events[-1].balances
    counted = {(balance.record, balance.field) for balance in balances}
    found = [f"move {balance}" for balance in balances if balance.field != "quantity" or balance.after]
    for change in reversal.changes:
        if isinstance(change, Set):
            record = reversal.campaign.find(change.id)
            if record and not isinstance(record, Remark) and (change.id, change.field) not in counted:
                found.append(f"put back the {change.field.replace('_', ' ')} of {name_of(record)}")
        elif not isinstance(change.record, Remark):
            found.append(f"{'bring back' if isinstance(change, Add) else 'remove'} {name_of(change.record)}")
    return found or ["change nothing but the ledger"]


def _set_back(draft: Draft, change: Set) -> None:
    record = draft.campaign.find(change.id)
    if record is None or isinstance(record, Remark) or not hasattr(record, change.field):
        raise Refusal("Something that this entry changed has since been removed.")
    now, followed = getattr(record, change.field), draft.campaign.counts(record)
    if change.field in followed and type(change.old) is type(change.new) is int:
        value = now + change.old - change.new
        if value < 0:
            raise Refusal(f"{followed[change.field][0]} is at {now}, and would fall below zero.")
        if isinstance(record, Belonging) and value < now:
            _give_up(draft, record, now - value)
        else:
            draft.put(with_field(record, change.field, value))
        if isinstance(record, Purse) and change.field == "level" and value > now:
            draft.put(replace(draft.now(record), used_up=False))
    elif plain(now) == change.new:
        draft.put(with_field(record, change.field, change.old))
    else:
        raise Refusal(f"The {change.field.replace('_', ' ')} of {name_of(record)} has changed since.")


def _cap(draft: Draft) -> None:
    """What comes back is capped at the limits, once those too are as they will be."""
    for was in draft.base.all(Character):
        now = draft.campaign.character(was.id)
        limits = limits_of(draft.campaign, now)
        for resource in RESOURCES:
            most = max(limits[resource], was.held[resource])
            if now.held[resource] > most:
                now = draft.put(now.holding(now.held.but(resource, most)))
    for feature in list(draft.campaign.all(Feature)):
        if feature.uses_left > feature.uses and feature != draft.base.find(feature.id):
            draft.put(replace(feature, uses_left=feature.uses))


def _bring_back(draft: Draft, record: Record) -> None:
    if isinstance(record, Penalty) and record.until <= draft.campaign.today:
        return
    if any(isinstance(draft.campaign.find(target), Remark | None) for _, target in links(record)):
        raise Refusal(f"What {name_of(record)} belonged to has since been removed.")
    draft.add(record)


def _take_away(draft: Draft, added: Record) -> None:
    record = draft.campaign.table(type(added)).get(added.id)
    if record is None:
        if isinstance(added, Penalty | ReservesUse):
            return  # it has run its course
        raise Refusal(
            f"{capitalised(name_of(added))} is no longer there: it was given away, used or removed."
        )
    if isinstance(record, Stunt) and record in stunts_of(draft.campaign, record.owner, "increased")[:-1]:
        raise Refusal("A later level of Increased Resources rests on this one. Reverse that first.")
    changed = differences(added, record)
    if changed := [field.replace("_", " ") for field in changed if field not in ("secret", "quantity")]:
        raise Refusal(f"The {listed(changed)} of {name_of(added)} has changed since.")
    if isinstance(record, Belonging) and isinstance(added, Belonging):
        _give_up(draft, record, added.quantity)
    else:
        _refuse_if_needed(draft, record)
        draft.remove(record)


def _give_up(draft: Draft, item: Belonging, quantity: int) -> None:
    if quantity > item.quantity:
        raise Refusal(f"Only {item.quantity} of {item.name} is left.")
    if quantity == item.quantity:
        _refuse_if_needed(draft, item)
    lose(draft, item, quantity)


def _refuse_if_needed(draft: Draft, record: Record) -> None:
    if dependents := draft.campaign.dependents(record.id):
        raise Refusal(f"{capitalised(name_of(record))} has since gained {listed(map(name_of, dependents))}.")
