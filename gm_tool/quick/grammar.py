"""A set of commands, parsed and ready to match."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Command
from gm_tool.model.slots import Named, Slot
from gm_tool.play import commands, goods_commands, plan_commands, scene_commands
from gm_tool.quick.asides import ASIDE, CLOSING, OPENING
from gm_tool.quick.patterns import Keyword, Pattern, Patterns, Series
from gm_tool.quick.spelling import EXACT, GUESS, INFLECTED


class Phrase(NamedTuple):
    command: Command
    pattern: Pattern
    handicap: int


class Gist(NamedTuple):
    command: Command
    senses: list[str]
    thing: Pattern


@dataclass(eq=False)
class Fork:
    """Phrases that begin alike, so that their beginning is matched once."""

    phrases: list[Phrase] = field(default_factory=list)
    ending: list[Phrase] = field(default_factory=list)
    onward: dict[Pattern, "Fork"] = field(default_factory=dict)

    def add(self, phrase: Phrase) -> None:
        fork, pattern = self, phrase.pattern
        for part in pattern.parts if isinstance(pattern, Series) else (pattern,):
            fork = fork.onward.setdefault(part, Fork())
            fork.phrases.append(phrase)
        fork.ending.append(phrase)


def spanning_commands() -> list[Command]:
    """Those of no one rule system."""
    modules = scene_commands, commands, goods_commands, plan_commands
    return [each for module in modules for each in module.COMMANDS]


def commands_for(campaign: Campaign) -> list[Command]:
    return [command for system in campaign.systems for command in system.commands()] + spanning_commands()


class Grammar:
    def __init__(self, commands: Sequence[Command], patterns: Patterns) -> None:
        self.commands = commands
        self.patterns = patterns
        self.opening, self.closing = patterns[OPENING], patterns[CLOSING]
        self.phrases = [
            Phrase(command, patterns[source], handicap)
            for command in commands
            for sources, handicap in (
                (command.phrases, EXACT),
                (command.fallbacks, INFLECTED),
                (command.guesses, GUESS),
            )
            for source in sources
        ]
        self.gists = [
            Gist(each, each.gist[0].split(), patterns[each.gist[1]]) for each in commands if each.gist
        ]
        self.forms: dict[Command, list[Pattern]] = {command: [] for command in commands}
        self.order = {command: at for at, command in enumerate([*commands, ASIDE])}
        self.root, self.asides = Fork(), Fork()
        for phrase in self.phrases:
            self.forms[phrase.command].append(phrase.pattern)
            self.root.add(phrase)
        self.forms[ASIDE] = [patterns[source] for source in ASIDE.phrases]
        for pattern in self.forms[ASIDE]:
            self.asides.add(Phrase(ASIDE, pattern, EXACT))
        leaves = self._leaves([self.opening, self.closing, *(phrase.pattern for phrase in self.phrases)])
        words = [leaf for leaf in leaves if isinstance(leaf, Keyword)]
        self.keywords = frozenset(form for each in words for form in each.forms)
        self.verbs = frozenset(form for each in words if each.verb for form in each.forms)
        self.named = [leaf for leaf in leaves if isinstance(leaf, Named)]
        self.leaves = {command: set(self._leaves(forms)) for command, forms in self.forms.items()}

    def _leaves(self, patterns: list[Pattern]) -> list[Keyword | Slot[Any]]:
        seen: set[Pattern] = set()
        return [leaf for pattern in patterns for leaf in self.patterns.leaves(pattern, seen)]
