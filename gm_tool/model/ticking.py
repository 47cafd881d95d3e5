"""Ticking Secret. The tick spreads at once to all that is the same thing, so that reading it is simple."""

from collections import defaultdict

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Attached, Belonging, Kin, Record, Remark, SecretName, Tickable, name_of
from gm_tool.model.secrets import is_ticked


def kin_of(campaign: Campaign, id: int) -> set[int]:
    """With itself."""
    neighbours = defaultdict(list)
    for kin in campaign.all(Kin):
        for one, other in (kin.of, kin.of[::-1]):
            neighbours[one].append(other)
    found, waiting = {id}, [id]
    while waiting:
        fresh = set(neighbours[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return found


def tick(draft: Draft, id: int, secret: bool) -> None:
    """On a record, an entry or a record that has been removed, and all their kin."""
    for each in sorted(kin_of(draft.campaign, id)):
        record = draft.campaign.find(each) or Remark(id=each)
        if isinstance(record, Tickable) and record.secret != secret:
            if isinstance(record, Remark):
                draft.remark(replace(record, secret=secret))
            else:
                draft.put(replace(record, secret=secret))


def tie(draft: Draft, one: int, other: int) -> None:
    """From now on they are secret or public together, and secret if either is."""
    if one != other:
        draft.add(Kin(of=(one, other)))
    if is_ticked(draft.campaign, one) != is_ticked(draft.campaign, other):
        tick(draft, one, True)


def note_secret_name(draft: Draft, record: Record, was: str) -> None:
    """The record has just been renamed in secret. So is whatever else is the same thing by that name."""
    became = name_of(record)
    for id in sorted(kin_of(draft.campaign, record.id)):
        if isinstance(kin := draft.campaign.find(id), Belonging | Attached) and kin.name == was:
            draft.put(replace(kin, name=became))
    draft.add(SecretName(of=record.id, was=was, became=became))
