from collections.abc import Sequence
from typing import Literal

from gm_tool.copying import replace
from gm_tool.errors import Refusal, Rule
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Amounts, Character, Feature
from gm_tool.points.events import BeganStory, FeatureRefilled, Rested
from gm_tool.points.limits import limits_of

Length = Literal["short", "long"]


def would_rest(campaign: Campaign, length: Length) -> list[Character]:
    """Who rests unless the GM says otherwise: those present who would benefit, or else all of them."""
    return [each for each in campaign.present if length == "long" or not each.rested] or campaign.present


def rest(campaign: Campaign, characters: Sequence[Character], length: Length) -> Draft:
    if not characters:
        raise Refusal("Choose who rests.")
    draft = Draft(campaign)
    for character in characters:
        if length == "short" and character.rested:
            draft.forbid(
                Rule(
                    f"{character.name} has had a short rest, and needs a long one before the next.",
                    who=character.name,
                    of_several="have had a short rest, and need a long one before the next.",
                )
            )
        draft.put(replace(_filled(campaign, draft.now(character)), rested=length == "short"))
        draft.tell(Rested(Ref.to(character), length))
        for feature in campaign.owned(Feature, character.id):
            if feature.uses_left < feature.uses and feature.refill in ("short", length):
                draft.put(replace(feature, uses_left=feature.uses))
                draft.tell(FeatureRefilled(Ref.to(character), Ref.to(feature)))
    return draft


def _filled(campaign: Campaign, character: Character) -> Character:
    limits, held = limits_of(campaign, character), character.held
    full = Amounts.each(lambda resource: max(limits[resource], held[resource]))
    return character.holding(full.but("momentum", character.momentum))


def at_the_opening(campaign: Campaign, character: Character) -> Character:
    """How a character stands when a story begins."""
    four = limits_of(campaign, character) if campaign.settings.stories_start_full else Amounts()
    return replace(character.holding(four), momentum=0 if character.gms_own else 1, rested=False)


def new_story(campaign: Campaign) -> Draft:
    draft = Draft(campaign, reversible=False)
    for character in campaign.party:
        draft.put(at_the_opening(campaign, character))
        draft.tell(BeganStory(Ref.to(character)))
    draft.put(replace(campaign.scene, tension=0))
    draft.tell(BeganStory())
    return draft
