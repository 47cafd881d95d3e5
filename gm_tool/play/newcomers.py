"""A campaign that starts from another, and a character who arrives with all that is theirs."""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import count

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.changes import checked
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import (
    Aspect,
    Belonging,
    Character,
    Feature,
    Penalty,
    Purse,
    Record,
    Reservoir,
    Scene,
    Settings,
    Stunt,
    System,
)
from gm_tool.play.carrying import WORLD, carried, with_what_is_theirs
from gm_tool.play.events import Brought, CameWith
from gm_tool.play.setup import enrol
from gm_tool.search import fold
from gm_tool.words import a_few

# What the opening lines name, and the field whose number goes with the name.
_TOLD: dict[type[Record], str] = {
    Belonging: "quantity",
    Purse: "level",
    Penalty: "",
    Stunt: "",
    Aspect: "",
    Reservoir: "dice",
    Feature: "",
}


def cast_of(source: Campaign) -> list[Character]:
    """Who can be taken along, those in play first. An enemy is only in a fight."""
    cast = source.cast
    return sorted(cast, key=lambda each: (each.retired, each.gms_own))


def called(source: Campaign, name: str) -> Character:
    cast = cast_of(source)
    if namesakes := [each for each in cast if fold(each.name) == fold(name.strip())]:
        return min(namesakes, key=lambda each: each.name != name)
    known = a_few((each.name for each in cast), 12) or "nobody"
    raise Refusal(f"No character is called “{name}”. {source.settings.name} has {known}.")


def campaign_from(source: Campaign, settings: Settings, characters: Collection[int]) -> Campaign:
    """On the same day, at the first game session, with these characters and no history."""
    world = sorted((record for kind in WORLD for record in source.all(kind)), key=lambda each: each.id)
    theirs = with_what_is_theirs(source, characters, shared=True)
    fresh_id = count(1).__next__
    own = [
        replace(checked(settings), id=fresh_id(), calendar=source.calendar),
        Scene(id=fresh_id(), day=source.today, place=source.scene.place),
    ]
    copies = carried(source, [*world, *theirs], fresh_id)
    here = (replace(each, absent=False) if isinstance(each, Character) else each for each in copies)
    return Campaign.of([*own, *here], source.all_systems)


def free_name(campaign: Campaign, name: str) -> str:
    """The name itself, or else “Iris 2”. A copy of Guard 2 is Guard 3."""
    taken = {each.name.casefold() for each in campaign.active}
    stem, _, last = name.rpartition(" ")
    stem = stem if stem and last.isdecimal() else name
    numbered = (f"{stem[: limits.NAME_LENGTH - 6]} {number}" for number in count(2))
    return name if name.casefold() not in taken else next(n for n in numbered if n.casefold() not in taken)


def copy_in(campaign: Campaign, source: Campaign, character: int, name: str = "") -> Draft:
    """With what is theirs alone. From the campaign itself, it makes a duplicate."""
    draft, old = Draft(campaign, reversible=False), source.character(character)
    if old.enemy:
        raise Refusal(f"{old.name} is an enemy. Add another {old.enemy} to the fight instead.")
    records = with_what_is_theirs(source, [character], shared=False)
    copies = carried(source, records, draft.fresh_id, campaign)
    new = next(each for each in copies if isinstance(each, Character))
    name = name or free_name(campaign, old.name)
    new = enrol(draft, replace(new, name=name, absent=False, retired=False, dead=False))
    theirs = []
    for record in copies:
        if record.id != new.id:
            for system in campaign.all_systems:
                record = system.adopt(draft, source, record)
            theirs.append(draft.add(record))
    draft.pass_over()
    _tell_opening(draft, new, theirs)
    return draft


def copy_all_in(campaign: Campaign, source: Campaign, characters: Iterable[Character]) -> Draft:
    """One entry. Whoever has a namesake here gets a number."""
    draft = Draft(campaign)
    for character in characters:
        draft.include(partial(copy_in, source=source, character=character.id))
    if not draft.changes:
        raise Refusal("Choose whom to copy in.")
    return draft


def remarks_on_copying(campaign: Campaign, source: Campaign, characters: Collection[Character]) -> list[str]:
    """What the GM might not expect."""
    renamed = (each.name for each in characters if free_name(campaign, each.name) != each.name)
    remarks = [f"{name} is here already, so the copy is {free_name(campaign, name)}." for name in renamed]
    purses = (purse for each in characters for purse in source.purses_of(each.id) if len(purse.members) > 1)
    shared = [purse.name for purse in purses if campaign.uses(campaign.system_of(purse))]
    return remarks + [f"Left behind, being shared: {a_few(shared)}."] * bool(shared)


def _tell_opening(draft: Draft, character: Character, theirs: list[Record]) -> None:
    """A line for each rule system, since any may be off. A mention hides only itself."""
    lines: dict[System | None, list[Brought]] = {None: []} | {each.key: [] for each in draft.base.all_systems}
    for kind, field in _TOLD.items():
        for record in (each for each in theirs if type(each) is kind):
            brought = Brought(Mention.to(record), field, getattr(record, field) if field else 0)
            lines[draft.campaign.system_of(record)].append(brought)
    for system, things in lines.items():
        if things:
            draft.tell(CameWith(Ref.to(character), tuple(things), system=system))
