"""What happens under Points, and how it is told."""

from collections.abc import Hashable, Sequence
from typing import Literal

from gm_tool.model.event import Event, Mention, Ref, Words
from gm_tool.model.records import RESOURCES, THE_FOUR, Resource, System


class PointsEvent(Event, frozen=True, kw_only=True):
    system: System | None = "points"


class Learned(PointsEvent, frozen=True):
    character: Ref
    feature: Ref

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


class MovedPoints(PointsEvent, frozen=True):
    character: Ref | None  # nobody, for the GM's own Tension
    resource: Resource | Literal["tension"]
    by: int
    beyond_the_limit: int = 0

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
