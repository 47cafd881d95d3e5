"""Belongings that the library gives an effect."""

from gm_tool.errors import Refusal
from gm_tool.model.belongings import lose
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Ref
from gm_tool.model.records import Belonging, Character, LibraryFeature
from gm_tool.points.library import potion_called, potion_finder
from gm_tool.points.paying import take_effect


def carried(campaign: Campaign, owner: int | None) -> list[tuple[Belonging, LibraryFeature]]:
    find = potion_finder(campaign)
    piles = ((each, find(each.name)) for each in campaign.owned(Belonging, owner))
    return [(pile, potion) for pile, potion in piles if potion and pile.quantity]


def drink(campaign: Campaign, pile: Belonging, on: Character | str = "") -> Draft:
    """One of the pile, by its owner or by whomever they use it `on`."""
    pile = campaign.get(Belonging, pile.id)
    owner, potion = campaign.owner_of(pile), potion_called(campaign, pile.name)
    if potion is None:
        raise Refusal(f"The library has no potion called {pile.name}. Define it in the feature library.")
    if not pile.quantity:
        raise Refusal(f"{owner.name} has no {potion.name} left.")
    draft = Draft(campaign)
    lose(draft, pile, 1)
    take_effect(draft, owner, Ref.to(pile), potion.restores, on, precious=True)
    return draft
