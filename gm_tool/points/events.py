"""What happens under Points, and how it is told."""

from collections.abc import Hashable, Sequence
from typing import Literal, Self

from gm_tool.copying import replace
from gm_tool.model.event import Event, Mention, Ref, Role, Topic, Words
from gm_tool.model.records import RESOURCES, THE_FOUR, Resource, System
from gm_tool.words import a_few, several


class PointsEvent(Event, frozen=True, kw_only=True):
    system: System | None = "points"


class Learned(PointsEvent, frozen=True):
    character: Ref
    feature: Ref

    def role(self) -> Role:
        return "gain"

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return Words(f"learned {self.feature.name}", self.character, self.feature.name)


class UsedFeature(PointsEvent, frozen=True):
    character: Ref
    feature: Ref
    on: Mention | None = None

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        target = f" on {self.on.or_else('someone')}" if self.on else ""
        return Words(f"used {self.feature.name}{target}", self.character, self.feature.name)


class WasRestored(PointsEvent, frozen=True):
    """By another's feature or potion."""

    character: Ref
    by: Mention
    feature: Mention

    def part(self) -> Hashable:
        return self.by.id

    def words(self) -> Words:
        cause = f" by {self.by.name}’s {self.feature.name}" if self.by.name and self.feature.name else ""
        return Words(f"was restored{cause}", self.character)

    def headline(self, events: Sequence[Event]) -> str:
        uses = [each for each in events if not isinstance(each, WasRestored)]
        moved = f" ({self.change})" if len(uses) == 1 and self.change else ""
        return super().headline(uses or events) + moved


class GotPotion(PointsEvent, frozen=True):
    character: Ref
    potion: Ref
    quantity: int = 1

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return Words(f"got {several(self.potion.name, self.quantity)}", self.character, self.potion.name)


class Shelved(PointsEvent, frozen=True):
    """The GM's own shelves: the library, and the enemy templates."""

    thing: Ref
    how: Literal["added", "changed", "removed"]
    template: bool = False

    def gm_only(self) -> bool:
        return True

    def topic(self) -> Topic:
        return "setup"

    def words(self) -> Words:
        link = {"added": "to", "changed": "in", "removed": "from"}[self.how]
        shelf = "enemy templates" if self.template else "library"
        return Words(f"{self.how.title()} {self.thing.name} {link} the {shelf}", subject=self.thing.name)

    def headline(self, events: Sequence[Event]) -> str:
        return self.sentence


class TermsChanged(PointsEvent, frozen=True):
    """For one holder of a feature that was edited in the library."""

    character: Ref
    feature: Ref
    minor = True

    def words(self) -> Words:
        return Words(f"has {self.feature.name} on new terms", self.character, self.feature.name)


class EnteredFight(PointsEvent, frozen=True):
    enemy: Ref

    def covers(self, record: int, field: str) -> bool:
        return record == self.enemy.id and field in THE_FOUR

    def resets(self) -> bool:
        return True

    def words(self) -> Words:
        return Words("entered the fight", self.enemy)

    def headline(self, events: Sequence[Event]) -> str:
        return (
            f"{a_few(each.enemy.name for each in events if isinstance(each, EnteredFight))} entered the fight"
        )


class LeftFight(PointsEvent, frozen=True):
    enemy: Ref

    def words(self) -> Words:
        return Words("left the fight", self.enemy)

    def headline(self, events: Sequence[Event]) -> str:
        return f"{a_few(each.enemy.name for each in events if isinstance(each, LeftFight))} left the fight"


class MovedPoints(PointsEvent, frozen=True):
    character: Ref | None  # nobody, for the GM's own Tension
    resource: Resource | Literal["tension"]
    by: int
    beyond_the_limit: int = 0

    def folds_by(self) -> Hashable:
        return self.character, self.resource, self.by < 0

    def folded(self, alike: Sequence[Self]) -> Words:
        lost = sum(each.beyond_the_limit for each in alike)
        return replace(self, by=sum(each.by for each in alike), beyond_the_limit=lost).words()

    def part(self) -> Hashable:
        return self.character.id if self.character else None

    def words(self) -> Words:
        text = f"{'spent' if self.by < 0 else 'gained'} {abs(self.by)} {self.resource.title()}"
        if self.beyond_the_limit:
            text += f", {self.beyond_the_limit} of it lost beyond the limit"
        return Words(text if self.character else f"The GM {text}", self.character)


class Rested(PointsEvent, frozen=True):
    character: Ref
    length: Literal["short", "long"]

    def covers(self, record: int, field: str) -> bool:
        return record == self.character.id and field in (*THE_FOUR, "rested")

    def resets(self) -> bool:
        return True

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return Words(f"took a {self.length} rest", self.character)


class FeatureRefilled(PointsEvent, frozen=True):
    character: Ref
    feature: Ref
    minor = True

    def resets(self) -> bool:
        return True

    def part(self) -> Hashable:
        return self.character.id

    def words(self) -> Words:
        return Words(f"can use {self.feature.name} again", self.character, self.feature.name)


class BeganStory(PointsEvent, frozen=True):
    character: Ref | None = None  # nobody, for the story itself

    def role(self) -> Role:
        return "bookkeeping" if self.character else "story"

    def covers(self, record: int, field: str) -> bool:
        if self.character is None:
            return field == "tension"
        return record == self.character.id and field in (*RESOURCES, "rested")

    def resets(self) -> bool:
        return True

    def words(self) -> Words:
        return Words("began a new story", self.character) if self.character else Words("A new story began")

    def headline(self, events: Sequence[Event]) -> str:
        return self.sentence
