from collections.abc import Iterable


class GmToolError(Exception):
    """Something the GM can act on. Its text is shown as it is."""


class Refusal(GmToolError):
    """An action that cannot be done. Nothing has changed."""


class Objection(Refusal):
    """A rule stands in the way, and the GM may allow the action anyway."""

    @classmethod
    def of(cls, rules: Iterable[str]) -> "Objection":
        """A group action meets the same rule once for each character, and says it once."""
        return cls(" ".join(dict.fromkeys(rules)))
