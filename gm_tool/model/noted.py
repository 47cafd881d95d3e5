from collections.abc import Sequence

from msgspec import field

from gm_tool.limits import Id
from gm_tool.model.event import Event, Ref, Role, Text, Topic, Words


class Noted(Event, frozen=True):
    """The one event that is a sentence: a line that the GM wrote, or one that an older format kept."""

    text: Text
    actor: Text = ""  # the name of the first of `who`, when the text tells what they did
    subject: Text = ""
    dice: Text = ""
    filed_under: Topic = field(default="play", name="topic")
    concerns: tuple[Id, ...] = field(default=(), name="about")
    sealed: bool = field(default=False, name="secret")  # whatever is revealed later
    reset: bool = False

    def words(self) -> Words:
        actor = Ref(self.who[0] if self.who else 0, self.actor) if self.actor else None
        return Words(self.text, actor, self.subject, self.dice)

    def topic(self) -> Topic:
        return self.filed_under

    def role(self) -> Role:
        rolled_for = self.filed_under == "purchase" and self.dice
        return "story" if self.filed_under == "note" or rolled_for else "tally"

    def gm_only(self) -> bool:
        return self.sealed

    def resets(self) -> bool:
        return self.reset

    def headline(self, events: Sequence[Event]) -> str:
        return self.words().sentence

    def about(self) -> list[int]:
        return [*self.concerns, self.reverses]
