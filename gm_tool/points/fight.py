"""How everyone in a fight stands, and what each could do now at what cost."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import (
    RESOURCES,
    THE_FOUR,
    Amounts,
    Belonging,
    Character,
    Feature,
    LibraryFeature,
    Resource,
)
from gm_tool.points import enemies, paying, potions
from gm_tool.points.limits import limits_of
from gm_tool.words import counted, plural


class Reason(NamedTuple):
    """One of the game's own, for a point of Momentum or Tension."""

    by: int
    word: str
    note: str


_SPENT_ON = Reason(-1, "Aspect", "On an aspect"), Reason(-1, "Bond", "On a bond")
MOMENTUM_REASONS = (
    Reason(1, "Fantastic", "A fantastic success"),
    Reason(1, "Critical", "A critical success"),
    *_SPENT_ON,
    Reason(-1, "Support", "On support"),
)
TENSION_REASONS = (
    Reason(1, "Partial", "A partial success"),
    Reason(1, "Critical", "The GM’s critical success"),
    *_SPENT_ON,
    Reason(-1, "Threat", "On a threat ability"),
)


@dataclass(frozen=True)
class Move:
    """A feature or a potion, as using it would be now."""

    name: str
    uses: tuple[Feature, ...] | Belonging  # several features, when all of a kind of enemy act
    pays: Amounts  # or the plain cost, when it cannot be paid
    with_tension: bool = False  # which is then what its momentum stands for
    left: int | None = None  # uses or potions
    obstacle: str = ""
    restores: Amounts = field(default_factory=Amounts)
    description: str = ""

    def __str__(self) -> str:
        flexible = "Tension" if self.with_tension else "Momentum"
        pays, restores = (paying.in_words(each, flexible) for each in (self.pays, self.restores))
        left = (
            f"{self.left} left"
            if isinstance(self.uses, Belonging)
            else f"{counted(self.left or 0, 'use')} left"
        )
        terms = [pays, restores and f"restores {restores}", left if self.left else "", self.obstacle]
        return f"{self.name}: {', '.join(filter(None, terms)) or 'free'}"


@dataclass(frozen=True)
class Combatant:
    character: Character
    limits: Amounts
    moves: list[Move]

    @property
    def resources(self) -> list[Resource]:
        """Those that they have at all."""
        who = self.character
        return [
            each for each in (THE_FOUR if who.gms_own else RESOURCES) if who.held[each] or self.limits[each]
        ]


def combatants(campaign: Campaign) -> list[Combatant]:
    """The players, then the GM's. Those who are away or have nothing to fight with come last on a side."""
    found = [_combatant(campaign, each) for each in campaign.active + campaign.enemies]

    def place(each: Combatant) -> tuple[bool, bool]:
        who = each.character
        return who.gms_own, who.absent or (who.gms_own and not who.enemy and not each.moves)

    return sorted(found, key=place)


def _combatant(campaign: Campaign, character: Character) -> Combatant:
    features = filter(paying.is_usable, campaign.owned(Feature, character.id))
    moves = [_feature_move(campaign, character, each) for each in features]
    moves += [_potion_move(campaign, character, *each) for each in potions.carried(campaign, character.id)]
    return Combatant(character, limits_of(campaign, character), moves)


def _feature_move(campaign: Campaign, character: Character, feature: Feature) -> Move:
    paid = paying.payment(campaign, character, feature.cost)
    return Move(
        feature.name,
        (feature,),
        feature.cost if paid.short else paid.taken,
        character.gms_own,
        feature.uses_left if feature.uses else None,
        _obstacle(feature, paid.short),
        feature.restores,
        feature.description,
    )


def _obstacle(feature: Feature, short: int) -> str:
    return (
        "no uses left"
        if paying.is_used_up(feature)
        else f"needs {counted(short, 'more point')}" * bool(short)
    )


def _potion_move(campaign: Campaign, character: Character, pile: Belonging, potion: LibraryFeature) -> Move:
    obstacle = "would be wasted" * bool(paying.waste(campaign, character, potion.restores))
    return Move(
        potion.name,
        pile,
        Amounts(),
        character.gms_own,
        pile.quantity,
        obstacle,
        potion.restores,
        potion.description,
    )


def group_moves(campaign: Campaign) -> list[Move]:
    """Each feature that several of one kind of enemy have, with what they would pay in all."""
    moves = []
    for kind, members in enemies.kinds(campaign).items():
        shared: dict[str, dict[int, Feature]] = defaultdict(dict)
        for member in members if len(members) > 1 else ():
            for feature in filter(paying.is_usable, campaign.owned(Feature, member.id)):
                shared[feature.name].setdefault(member.id, feature)
        moves += [
            _group_move(campaign, f"All {plural(kind)}: {name}", tuple(features.values()))
            for name, features in shared.items()
            if len(features) > 1
        ]
    return moves


def _group_move(campaign: Campaign, name: str, features: tuple[Feature, ...]) -> Move:
    ready = enemies.ready(features)
    taken, short, tension = [], 0, campaign.scene.tension
    for feature in ready:
        paid = paying.payment(campaign, campaign.owner_of(feature), feature.cost, tension=tension)
        taken.append(paid.taken)
        short, tension = short + paid.short, tension - paid.taken.momentum
    pays = Amounts.sum([each.cost for each in ready] if short else taken)
    obstacle = _obstacle(ready[0], short)
    return Move(name, ready, pays, True, obstacle=obstacle, description=features[0].description)


def make(campaign: Campaign, move: Move, on: Character | str = "") -> Draft:
    if isinstance(move.uses, Belonging):
        return potions.drink(campaign, move.uses, on)
    return enemies.all_use(campaign, move.uses, on)


def allies(campaign: Campaign, character: Character) -> list[Character]:
    """The others on their side of the fight."""
    side = [each for each in campaign.active if each.gms_own] + campaign.enemies
    return [each for each in (side if character.gms_own else campaign.present) if each.id != character.id]
