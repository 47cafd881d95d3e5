from collections.abc import Iterable
from typing import Self

from gm_tool.words import a_few


class GmToolError(Exception):
    """Something the GM can act on. Its text is shown as it is."""


class Refusal(GmToolError):
    """An action that cannot be done. Nothing has changed."""


class Rule(str):
    """An objection as the ledger keeps it, with what only the GM who meets it needs to hear."""

    advice: str  # what to do instead
    who: str
    of_several: str  # follows the names, when the same rule stops others too

    def __new__(cls, text: str, advice: str = "", who: str = "", of_several: str = "") -> Self:
        rule = super().__new__(cls, text)
        rule.advice, rule.who, rule.of_several = advice, who, of_several
        return rule


def said_once(objections: Iterable[str]) -> str:
    """Each rule once, however many characters it stops, and then what to do."""
    rules = [each if isinstance(each, Rule) else Rule(each) for each in dict.fromkeys(objections)]
    alike: dict[str, list[Rule]] = {}
    for rule in rules:
        alike.setdefault(rule.of_several or rule, []).append(rule)
    causes = []
    for rest, met in alike.items():
        names = dict.fromkeys(each.who for each in met)
        causes.append(f"{a_few(names, 5)} {rest}" if len(names) > 1 else met[0])
    return " ".join([*causes, *dict.fromkeys(rule.advice for rule in rules if rule.advice)])


class Objection(Refusal):
    """A rule stands in the way, and the GM may allow the action anyway."""

    def __init__(self, rules: Iterable[str]) -> None:
        self.rules = list(dict.fromkeys(rules))
        super().__init__(said_once(self.rules))
