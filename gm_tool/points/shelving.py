"""What the GM does with the library: add, give, edit and remove."""

from collections import defaultdict
from collections.abc import Sequence

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Belonging, Character, EnemyTemplate, Feature, LibraryFeature
from gm_tool.model.secrets import is_secret
from gm_tool.model.ticking import note_secret_name
from gm_tool.points import library
from gm_tool.points.events import GotPotion, Learned, Shelved, TermsChanged
from gm_tool.points.library import terms_of
from gm_tool.points.typed_features import vetted
from gm_tool.words import a_few

Holding = Feature | Belonging


def holdings(campaign: Campaign) -> dict[LibraryFeature, list[Holding]]:
    """What is held of each feature and potion."""
    found: dict[LibraryFeature, list[Holding]] = defaultdict(list)
    for feature in campaign.all(Feature):
        found[terms_of(feature)].append(feature)
    find = library.potion_finder(campaign)
    for pile in campaign.all(Belonging):
        if potion := find(pile.name):
            found[potion].append(pile)
    return found


def holders(campaign: Campaign, held: Sequence[Holding]) -> str:
    return a_few(campaign.character(each.owner).name if each.owner else "the party" for each in held)


def give(
    campaign: Campaign,
    definitions: Sequence[LibraryFeature],
    characters: Sequence[Character],
    quantity: int = 1,
) -> Draft:
    """Each to each, and `quantity` of each potion. With nobody, they are only added to the library."""
    if not definitions:
        raise Refusal("Choose a feature, or define one, as in “Fireball: 3 Mana”.")
    draft, known = Draft(campaign, reversible=bool(characters)), library.features(campaign)
    for definition in definitions:
        record = library.shelve(draft, definition)
        # It stays in the library should the gift be reversed.
        draft.pass_over()
        if not characters and definition not in known:
            draft.tell(Shelved(Ref.to(record), "added"))
        for character in characters:
            if definition.potion:
                pile = library.hand(draft, character, definition, quantity)
                draft.tell(GotPotion(Ref.to(character), Ref.to(pile), quantity))
            elif not library.held_by(draft.campaign, character, definition):
                draft.tell(Learned(Ref.to(character), Ref.to(library.hand(draft, character, definition))))
    if not draft.events:
        whose = a_few(each.name for each in characters) or "The library"
        verb = "have" if len(characters) > 1 else "has"
        raise Refusal(f"{whose} {verb} {a_few(each.name for each in definitions)} already.")
    return draft


def edit(campaign: Campaign, old: LibraryFeature, new: LibraryFeature) -> Draft:
    """For every holder and every enemy template at once."""
    old, new = terms_of(old), vetted(terms_of(new))
    draft, held = Draft(campaign, reversible=False), holdings(campaign)[old]
    if new == old:
        return draft
    if held and new.potion != old.potion:
        raise Refusal(f"{old.name} is held by {holders(campaign, held)}, so add another in its place.")
    if record := library.stored(campaign, old):
        draft.remove(record)
    record = library.shelve(draft, new)
    _swap_in_templates(draft, old, new)
    draft.pass_over()
    for each in held:
        now = draft.now(each)
        if isinstance(now, Feature):
            draft.put(library.on_terms(now, new))
        elif new.name != old.name:
            draft.put(replace(now, name=new.name))
        if draft.now(each).name != each.name and is_secret(campaign, each.id):
            note_secret_name(draft, draft.now(each), each.name)
        if each.owner:
            draft.tell(TermsChanged(Ref.to(campaign.character(each.owner)), Ref.to(draft.now(each))))
        draft.pass_over()
    draft.tell(Shelved(Ref.to(record), "changed"))
    return draft


def remove(campaign: Campaign, definition: LibraryFeature) -> Draft:
    """Its holders lose a feature, and keep a potion as a plain belonging."""
    definition = terms_of(definition)
    draft, held = Draft(campaign, reversible=False), holdings(campaign)[definition]
    if held:
        fate = "would keep it, but with no effect" if definition.potion else "would lose it"
        draft.forbid(f"{definition.name} is held by {holders(campaign, held)}, who {fate}.")
    record = library.stored(campaign, definition)
    if record:
        draft.remove(record)
    _swap_in_templates(draft, definition, None)
    for each in held:
        if isinstance(each, Feature):
            draft.remove(each)
    if draft.changes:
        draft.tell(Shelved(Ref.to(record or definition), "removed"))
    return draft


def _swap_in_templates(draft: Draft, old: LibraryFeature, new: LibraryFeature | None) -> None:
    for template in [each for each in draft.campaign.all(EnemyTemplate) if old in each.features]:
        features = (new if each == old else each for each in template.features)
        draft.put(replace(template, features=tuple(filter(None, features))))
