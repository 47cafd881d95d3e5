"""Spending and gaining points."""

from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Mention, Ref
from gm_tool.model.records import THE_FOUR, Amounts, Character, Feature, Resource
from gm_tool.points.events import MovedPoints, UsedFeature
from gm_tool.points.limits import limits_of
from gm_tool.words import listed


def flexible_name(character: Character) -> str:
    """The pool that can stand in for any of the four."""
    return "Tension" if character.gms_own else "Momentum"


def describe(amounts: Amounts, character: Character) -> str:
    names = {"momentum": flexible_name(character)}
    return listed(f"{amount} {names.get(resource, resource.title())}" for resource, amount in amounts.items())


@dataclass(frozen=True)
class Payment:
    taken: Amounts  # its momentum is Tension for the GM's own characters
    standing_in: int  # how much of that pays for the four
    short: int


@dataclass(frozen=True)
class NextUse:
    """What using a feature would come to now."""

    used_up: bool
    short: int
    standing_in: int

    @property
    def blocked(self) -> bool:
        return self.used_up or self.short > 0


def payment(campaign: Campaign, character: Character, cost: Amounts, flexible_first: int = 0) -> Payment:
    """Own points pay first, except for up to `flexible_first` that the player would pay with Momentum."""
    flexible = campaign.scene.tension if character.gms_own else character.momentum
    direct = min(cost.momentum, flexible)
    own = [min(cost[resource], character.held[resource]) for resource in THE_FOUR]
    gap = most_standing_in(cost) - sum(own)
    standing_in = min(gap, flexible - direct)
    short = gap - standing_in + cost.momentum - direct
    for index, amount in enumerate(own):
        spared = max(0, min(amount, flexible_first - standing_in, flexible - direct - standing_in))
        own[index] -= spared
        standing_in += spared
    return Payment(Amounts(*[*own, direct + standing_in]), standing_in, short)


def most_standing_in(cost: Amounts) -> int:
    """The part of a cost for which Momentum can stand in."""
    return sum(cost[resource] for resource in THE_FOUR)


def is_usable(feature: Feature) -> bool:
    """One that only raises a limit works by itself."""
    return bool(
        feature.cost.items() or feature.restores.items() or feature.uses or not feature.raises.items()
    )


def next_use(campaign: Campaign, feature: Feature) -> NextUse:
    paid = payment(campaign, campaign.owner_of(feature), feature.cost)
    return NextUse(bool(feature.uses and not feature.uses_left), paid.short, paid.standing_in)


def use_feature(
    campaign: Campaign, feature: Feature, flexible_first: int = 0, on: Character | str = "", note: str = ""
) -> Draft:
    feature, character = campaign.get(Feature, feature.id), campaign.owner_of(feature)
    draft = Draft(campaign, note=note)
    if next_use(campaign, feature).used_up:
        draft.forbid(f"{feature.name} has no uses left.")
    elif feature.uses:
        draft.put(replace(feature, uses_left=feature.uses_left - 1))
    _pay(draft, character, feature.cost, flexible_first)
    for resource, amount in feature.restores.items():
        _gain(draft, character, resource, amount)
    target = Mention.to(on) if isinstance(on, Character) else Mention(0, on) if on else None
    draft.tell(UsedFeature(Ref.to(character), Ref.to(feature), target))
    return draft


def adjust(campaign: Campaign, character: Character, resource: Resource, by: int, reason: str = "") -> Draft:
    """Spends or gains points outside any feature."""
    draft = Draft(campaign, note=reason)
    character = draft.now(character)
    lost = 0
    if by < 0:
        _pay(draft, character, Amounts().but(resource, -by))
    else:
        lost = by - _gain(draft, character, resource, by)
    tension = resource == "momentum" and character.gms_own
    draft.tell(MovedPoints(Ref.to(character), "tension" if tension else resource, by, lost))
    return draft


def adjust_tension(campaign: Campaign, by: int, reason: str = "") -> Draft:
    draft = Draft(campaign, note=reason)
    _add_tension(draft, by)
    draft.tell(MovedPoints(None, "tension", by))
    return draft


def _pay(draft: Draft, character: Character, cost: Amounts, flexible_first: int = 0) -> None:
    paid = payment(draft.campaign, character, cost, flexible_first)
    if paid.short:
        draft.forbid(f"The cost is {describe(cost, character)}, and {character.name} is {paid.short} short.")
    for resource, amount in paid.taken.items():
        _move(draft, character, resource, -amount)


def _gain(draft: Draft, character: Character, resource: Resource, amount: int) -> int:
    character = draft.campaign.character(character.id)
    if not (resource == "momentum" and character.gms_own):
        room = limits_of(draft.campaign, character)[resource] - character.held[resource]
        amount = max(0, min(amount, room))
    _move(draft, character, resource, amount)
    return amount


def _move(draft: Draft, character: Character, resource: Resource, by: int) -> None:
    if resource == "momentum" and character.gms_own:
        _add_tension(draft, by)
    else:
        character = draft.now(character)
        draft.put(character.holding(character.held.but(resource, character.held[resource] + by)))


def _add_tension(draft: Draft, by: int) -> None:
    scene = draft.campaign.scene
    draft.put(replace(scene, tension=scene.tension + by))
