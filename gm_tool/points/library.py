"""The campaign's features, each once, whoever holds them.

A feature is known by its terms. Whatever a character holds is thus in the library without being put there,
and two of one name on different terms stay apart.
"""

from collections.abc import Callable

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Character, Feature, LibraryFeature
from gm_tool.model.typed_items import as_meant, same_thing
from gm_tool.points.typed_features import read_feature as read_feature
from gm_tool.points.typed_features import terms_in_words, vetted


def terms_of(feature: Feature | LibraryFeature) -> LibraryFeature:
    """With no id, so that it equals any other on the same terms."""
    return LibraryFeature(
        name=feature.name,
        cost=feature.cost,
        raises=feature.raises,
        restores=feature.restores,
        uses=feature.uses,
        refill=feature.refill if feature.uses else "short",
        description=feature.description,
        potion=isinstance(feature, LibraryFeature) and feature.potion,
    )


def features(campaign: Campaign) -> list[LibraryFeature]:
    """By name."""
    every: list[Feature | LibraryFeature] = [*campaign.all(LibraryFeature), *campaign.all(Feature)]
    return sorted(dict.fromkeys(map(terms_of, every)), key=lambda each: each.name.casefold())


def potion_called(campaign: Campaign, name: str) -> LibraryFeature | None:
    """A belonging is a potion by its name, so one that is bought, found or looted is one too."""
    return potion_finder(campaign)(name)


def potion_finder(campaign: Campaign) -> Callable[[str], LibraryFeature | None]:
    """`potion_called`, for many names."""
    potions = [each for each in campaign.all(LibraryFeature) if each.potion]
    return lambda name: next((terms_of(each) for each in potions if same_thing(each.name, name)), None)


def stored(campaign: Campaign, definition: LibraryFeature) -> LibraryFeature | None:
    """The record that keeps it in the library while nobody holds it."""
    namesakes = (each for each in campaign.all(LibraryFeature) if each.name == definition.name)
    return next((each for each in namesakes if terms_of(each) == terms_of(definition)), None)


def meant(campaign: Campaign, typed: LibraryFeature) -> tuple[LibraryFeature, int]:
    """What a typed line stands for, and how many: a bare name is the library's, and potions have a count."""
    typed = terms_of(typed)
    bare = replace(typed, potion=False) == LibraryFeature(name=typed.name)
    if typed.potion or bare:
        pile = as_meant(campaign, Belonging(name=typed.name, owner=0))
        known = potion_called(campaign, pile.name)
        if known and (bare or known == replace(typed, name=known.name, description=known.description)):
            return known, pile.quantity
        if typed.potion:
            return replace(typed, name=_one_of(pile)), pile.quantity
    namesakes = [each for each in features(campaign) if each.name.casefold() == typed.name.casefold()]
    if typed in namesakes:
        return typed, 1
    if bare and len(namesakes) > 1:
        choice = " or ".join(f"“{each.name}: {terms_in_words(each)}”" for each in namesakes[:3])
        raise Refusal(f"The library has more than one {typed.name}. Say which: {choice}.")
    for each in namesakes:
        if bare or each == replace(typed, name=each.name, description=typed.description or each.description):
            return each, 1
    return typed, 1


def _one_of(pile: Belonging) -> str:
    """“2 potions of speed” are each a Potion of speed."""
    head, of, tail = pile.name.partition(" of ")
    plural = pile.quantity > 1 and not head.endswith("ss")
    return (head.removesuffix("s") if plural else head) + of + tail


def shelve(draft: Draft, definition: LibraryFeature) -> LibraryFeature:
    """Adds it to the library unless it is there."""
    campaign, definition = draft.campaign, vetted(terms_of(definition))
    if known := stored(campaign, definition):
        return known
    if definition.potion and (other := potion_called(campaign, definition.name)):
        raise Refusal(
            f"The library has “{other.name}: {terms_in_words(other)}”. Edit that, or give this another name."
        )
    if len(campaign.table(LibraryFeature)) >= limits.LIBRARY:
        raise Refusal(f"The library holds {limits.LIBRARY:,} features at most. Remove one first.")
    return draft.add(definition)


def give(
    draft: Draft, character: Character, definition: LibraryFeature, quantity: int = 1
) -> Feature | Belonging:
    """A typed line, as `hand` gives what it is `meant` to be."""
    definition, count = meant(draft.campaign, definition)
    return hand(draft, character, definition, count * quantity)


def hand(
    draft: Draft, character: Character, definition: LibraryFeature, quantity: int = 1, secret: bool = False
) -> Feature | Belonging:
    """Shelves it and gives it to the character, telling no event. Only a potion is had more than once."""
    shelve(draft, definition)
    if definition.potion:
        pile = Belonging(name=definition.name, owner=character.id, quantity=quantity, secret=secret)
        names = (each.name for each in draft.campaign.owned(Belonging, character.id))
        return gain(
            draft, replace(pile, name=next((n for n in names if same_thing(n, pile.name)), pile.name))
        )
    blank = Feature(name=definition.name, owner=character.id, secret=secret)
    return held_by(draft.campaign, character, definition) or draft.add(on_terms(blank, definition))


def held_by(campaign: Campaign, character: Character, definition: LibraryFeature) -> Feature | None:
    theirs = (each for each in campaign.owned(Feature, character.id) if each.name == definition.name)
    return next((each for each in theirs if terms_of(each) == terms_of(definition)), None)


def on_terms(feature: Feature, terms: LibraryFeature) -> Feature:
    """The uses that its holder has spent stay spent."""
    return replace(
        feature,
        name=terms.name,
        cost=terms.cost,
        raises=terms.raises,
        restores=terms.restores,
        uses=terms.uses,
        uses_left=max(0, terms.uses - max(0, feature.uses - feature.uses_left)),
        refill=terms.refill,
        description=terms.description,
    )
