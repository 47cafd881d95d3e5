import re
from collections.abc import Iterable, Sequence

# A name from a file must not be able to move the cursor or recolour the terminal.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def print_lines(lines: Iterable[str]) -> None:
    print("\n".join(map(printable, lines)))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    texts = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [min(50, max(map(len, column))) for column in zip(*texts, strict=True)]
    print("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts))
