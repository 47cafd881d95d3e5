"""What a character from another campaign adds to the library."""

from itertools import count

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Feature, Record
from gm_tool.points import library


def adopt(draft: Draft, source: Campaign, record: Record) -> Record:
    """A potion is known by its name alone, so one that is unlike its namesake here needs another."""
    if isinstance(record, Feature) and library.stored(source, library.terms_of(record)):
        library.shelve(draft, library.terms_of(record))
    if isinstance(record, Belonging) and (potion := library.potion_called(source, record.name)):
        for number in count(1):
            mark = f" ({number})" * (number > 1)
            here = library.potion_called(draft.campaign, potion.name + mark)
            if here is None:
                library.shelve(draft, replace(potion, name=potion.name + mark))
            if here is None or replace(here, name=potion.name) == potion:
                return replace(record, name=record.name + mark)
    return record
