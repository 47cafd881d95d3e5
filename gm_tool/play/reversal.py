"""Taking back an older entry, or one part of it, by appending its opposite."""

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.checks import problems
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Add, Entry, Set
from gm_tool.model.event import Event
from gm_tool.model.journal import Journal
from gm_tool.model.noted import Noted
from gm_tool.model.records import name_of
from gm_tool.play.since import Since, changes_of, id_of
from gm_tool.play.taking_back import BOOKKEEPING, TakingBack, about


class Reversal(Draft):
    left_alone: list[str]

    @property
    def effects(self) -> list[str]:
        """For its preview. A rule system that is off is not spoken of."""
        campaign = self.campaign
        unused = {
            field for each in campaign.all_systems if not campaign.uses(each.key) for field in each.counted
        }
        found, counted = [], set()
        several = len({event.who for event in self.events if event.balances}) > 1
        for event in reversed(self.events):
            actor = event.words().actor
            whose = f"{actor.name}’s " if actor and several else ""
            for balance in event.balances:
                counted.add((balance.record, balance.field))
                gone = balance.field == "quantity" and not (balance.before and balance.after) and not several
                if balance.field not in unused and not gone:
                    found.append(f"move {whose}{balance}")
        for change in self.changes:
            record = campaign.find(change.id) if isinstance(change, Set) else change.record
            field = change.field if isinstance(change, Set) else ""
            if record is None or isinstance(record, BOOKKEEPING) or (record.id, field) in counted:
                continue
            if not campaign.uses(campaign.system_of(record, field)):
                continue
            if field:
                found.append(f"put back {about(record, field)}")
            elif not (several and (record.id, "quantity") in counted):
                found.append(f"{'bring back' if isinstance(change, Add) else 'remove'} {name_of(record)}")
        return list(dict.fromkeys(found + self.left_alone)) or ["change nothing but the ledger"]


def part_of(entry: Entry, number: int) -> list[int]:
    """The events that can be reversed with this one and without the rest; none, if that is no choice."""
    event = entry.events[number]
    if event.part() is None or event.reverses:
        return []
    part = [at for at, each in enumerate(entry.events) if each.part() == event.part()]
    return part if len(part) < len(entry.events) else []


def reverse(
    campaign: Campaign, journal: Journal, entry: Entry, note: str = "", only: int | None = None
) -> Reversal:
    """All of the entry, or `only` the part that has this event."""
    remark = campaign.remark_on(entry.id)
    if only is None and not entry.reversible:
        raise Refusal(
            "Skips, game sessions, new stories, new characters and settings can only be undone. "
            "Use Undo, or set the numbers by hand."
        )
    if only is not None and not part_of(entry, only):
        raise Refusal("That line can be reversed only with the rest of its entry. Choose the whole entry.")
    numbers = range(len(entry.events)) if only is None else part_of(entry, only)
    numbers = [number for number in numbers if number not in remark.reversed_lines]
    if remark.reversed or not numbers:
        raise Refusal("That has been reversed already.")

    draft = Reversal(campaign, note=note, reversible=False)
    whole = replace(remark, reversed=True)
    draft.remark(
        whole if only is None else replace(remark, reversed_lines=(*remark.reversed_lines, *numbers))
    )
    draft.pass_over()
    taking = TakingBack(draft, Since(campaign, journal, entry), entry)
    events = [entry.events[number] for number in numbers]
    for event in reversed(events if all(each.did for each in events) else [_as_one(entry)]):
        start = len(draft.changes)
        taking.of(changes_of(entry, event), event.day)
        _object_to_caps(draft, {id_of(change) for change in draft.changes[start:]})
        draft.tell(replace(event, reverses=entry.id), event.who)
    for culprit, problem in problems(draft.campaign):
        later = taking.since.in_the_way(culprit.id) if culprit else ""
        raise Refusal(f"Too much has changed since: {problem}.{later}")
    draft.left_alone = taking.left_alone
    return draft


def _as_one(entry: Entry) -> Event:
    """For an entry that does not say which of its events made which change."""
    told = [event for event in entry.events if event.topic() != "aside"]
    if not told:
        raise Refusal("That entry is in no ledger, and can only be undone. Use Undo.")
    return Noted(
        told[0].sentence if len(told) == 1 else entry.name,
        day=told[0].day,
        system=told[-1].system,
        who=tuple(dict.fromkeys(id for event in told for id in event.who)),
        concerns=tuple(dict.fromkeys(id for event in told for id in event.about() if id)),
        sealed=any(event.gm_only() for event in told),
    )


def _object_to_caps(draft: Draft, changed: set[int]) -> None:
    for id in sorted(changed):
        if (record := draft.campaign.find(id)) and (old := draft.base.find(id)):
            for system in draft.campaign.all_systems:
                for rule in system.caps_passed(draft.campaign, record, old):
                    draft.forbid(rule)
