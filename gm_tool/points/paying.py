"""Spending and gaining points."""

from dataclasses import dataclass

from gm_tool.copying import replace
from gm_tool.errors import Refusal, Rule
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.event import Event, Mention, Ref
from gm_tool.model.records import THE_FOUR, Amounts, Character, Feature, Resource
from gm_tool.points.events import MovedPoints, UsedFeature, WasRestored
from gm_tool.points.limits import limits_of
from gm_tool.words import counted, listed


def flexible_name(character: Character) -> str:
    """The pool that can stand in for any of the four."""
    return "Tension" if character.gms_own else "Momentum"


def pool_name(character: Character | None, resource: Resource) -> str:
    """With no character, the GM's."""
    if character is None or resource == "momentum":
        return flexible_name(character) if character else "Tension"
    return resource.title()


def in_words(amounts: Amounts, flexible: str = "Momentum") -> str:
    names = {"momentum": flexible}
    return listed(f"{amount} {names.get(resource, resource.title())}" for resource, amount in amounts.items())


def describe(amounts: Amounts, character: Character) -> str:
    return in_words(amounts, flexible_name(character))


@dataclass(frozen=True)
class Payment:
    taken: Amounts  # its momentum is Tension for the GM's own characters
    standing_in: int  # how much of that pays for the four
    short: int


def payment(
    campaign: Campaign,
    character: Character,
    cost: Amounts,
    flexible_first: int = 0,
    tension: int | None = None,
) -> Payment:
    """Own points pay first, except for up to `flexible_first` that the player would pay with Momentum.

    `tension` is for when others will have spent some first.
    """
    tension = campaign.scene.tension if tension is None else tension
    flexible = tension if character.gms_own else character.momentum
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


def is_used_up(feature: Feature) -> bool:
    return bool(feature.uses and not feature.uses_left)


def use_feature(
    campaign: Campaign, feature: Feature, flexible_first: int = 0, on: Character | str = "", note: str = ""
) -> Draft:
    feature, character = campaign.get(Feature, feature.id), campaign.owner_of(feature)
    draft = Draft(campaign, note=note)
    if is_used_up(feature):
        advice = {"short": "A rest brings them back.", "long": "A long rest brings them back."}
        draft.forbid(Rule(f"{feature.name} has no uses left.", advice.get(feature.refill, "")))
    elif feature.uses:
        draft.put(replace(feature, uses_left=feature.uses_left - 1))
    _pay(draft, character, feature.cost, flexible_first)
    gone_for_good = bool(feature.uses) and feature.refill == "never"
    take_effect(draft, character, Ref.to(feature), feature.restores, on, precious=gone_for_good)
    return draft


def take_effect(
    draft: Draft, user: Character, used: Ref, restores: Amounts, on: Character | str, *, precious: bool
) -> None:
    """Tells of a feature or a potion that has been paid for. What is `precious` is not wasted unawares."""
    if isinstance(on, str) and on and restores.items():
        raise Refusal(
            f"{used.name} restores points, and the campaign has nobody called “{on}”. Name a character."
        )
    taker = on if isinstance(on, Character) else user
    target = Mention.to(on) if isinstance(on, Character) else Mention(0, on) if on else None
    told: Event = UsedFeature(Ref.to(user), used, target if target and target.id != user.id else None)
    if taker.id != user.id and restores.items():
        # The points and any warning about them go in a line that is as secret as the taker, not the user.
        draft.tell(told)
        told = WasRestored(Ref.to(taker), Mention.to(user), Mention(used.id, used.name))
    if precious and (wasted := waste(draft.campaign, draft.now(taker), restores)):
        draft.forbid(Rule(wasted, "Save it for later.", taker.name, f"would waste most of {used.name}."))
    for resource, amount in restores.items():
        _gain(draft, taker, resource, amount)
    draft.tell(told)


def waste(campaign: Campaign, character: Character, restores: Amounts) -> str:
    """The warning, if more than half of these points would be lost beyond the character's limits."""
    lost = Amounts.each(lambda each: restores[each] - _fitting(campaign, character, each, restores[each]))
    if 2 * sum(amount for _, amount in lost.items()) <= sum(amount for _, amount in restores.items()):
        return ""
    limits = limits_of(campaign, character)
    has = listed(f"{character.held[each]} of {limits[each]} {each.title()}" for each, _ in lost.items())
    return f"{character.name} has {has}, so {describe(lost, character)} would be wasted."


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
        price, flexible = describe(cost, character), flexible_name(character)
        draft.forbid(
            Rule(
                f"The cost is {price}, and {character.name} is {counted(paid.short, 'point')} short.",
                f"Gain {flexible} first."
                if character.gms_own or cost.momentum
                else "Rest or gain Momentum first.",
                character.name,
                f"have too few points to pay {price}.",
            )
        )
    for resource, amount in paid.taken.items():
        _move(draft, character, resource, -amount)


def _fitting(campaign: Campaign, character: Character, resource: Resource, amount: int) -> int:
    if not amount or (resource == "momentum" and character.gms_own):
        return amount
    return max(0, min(amount, limits_of(campaign, character)[resource] - character.held[resource]))


def _gain(draft: Draft, character: Character, resource: Resource, amount: int) -> int:
    amount = _fitting(draft.campaign, draft.now(character), resource, amount)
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
    if scene.tension + by < 0:
        raise Refusal(f"Tension cannot go below 0, and is at {scene.tension:,}. Gain some first.")
    draft.put(replace(scene, tension=scene.tension + by))
