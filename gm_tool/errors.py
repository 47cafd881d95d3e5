from collections.abc import Iterable


class GmToolError(Exception):
    """Something the GM can act on. Its text is shown as it is."""


class Refusal(GmToolError):
    """An action that cannot be done. Nothing has changed."""


class Objection(Refusal):
    """A rule stands in the way, and the GM may allow the action anyway."""

    def __init__(self, rules: Iterable[str]) -> None:
        # A group action meets the same rule once for each character, and says it once.
        self.rules = list(dict.fromkeys(rules))
        super().__init__(" ".join(self.rules))
