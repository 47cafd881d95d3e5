"""What the GM says of an entry afterwards."""

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Add, Entry, Set
from gm_tool.model.records import Attached, Belonging
from gm_tool.model.secrets import is_ticked
from gm_tool.model.ticking import tick, tie
from gm_tool.play.events import ChangedNotes


def annotate(campaign: Campaign, entry: Entry, note: str, gm_note: str, secret: bool) -> Draft:
    draft = Draft(campaign, reversible=False)
    old = campaign.remark_on(entry.id)
    new = replace(old, note=None if note == entry.note else note, gm_note=gm_note)
    if new != old:
        draft.remark(new)
    things = _bought_in(entry)
    if any(is_ticked(campaign, id) != secret for id in things) or (
        old.secret != secret and not (things and secret)
    ):
        for thing in things:
            tie(draft, entry.id, thing)
        tick(draft, entry.id, secret)
    if draft.changes:
        draft.pass_over()
        draft.tell(ChangedNotes(entry.id))
    return draft


def is_ticked_entry(campaign: Campaign, entry: Entry) -> bool:
    """A purchase and what it bought share one tick."""
    return any(is_ticked(campaign, id) for id in (entry.id, *_bought_in(entry)))


def _bought_in(entry: Entry) -> list[int]:
    if all(event.kind() != "purchase" for event in entry.events):
        return []
    things = []
    for change in entry.changes:
        if isinstance(change, Set) and change.field == "quantity":
            things.append(change.id)
        elif isinstance(change, Add):
            record = change.record
            if isinstance(record, Belonging) or (isinstance(record, Attached) and record.item is None):
                things.append(record.id)
    return things
