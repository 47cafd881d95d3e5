"""Keeping text as text in a CSV file or a paste, where a spreadsheet would take it for something else."""

import re

# A formula, or what would be turned into a date or lose its leading zeros.
_RISKY = re.compile(r"'*(?:\s*[=+\-@]|\d+(?:[/:-]\d+)+$|0\d+$|\d+[eE]\d+$)")


def guarded(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text, 1) else text
