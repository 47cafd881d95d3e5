"""The manual's table of keys. `python -m resources_ui.shell.manual docs/shortcuts.md` rewrites it."""

import re
import sys
from pathlib import Path

from resources_ui.shell.commands import MENU_BAR

_HEAD = "| Keys | Command | Menu |\n|---|---|---|\n"


def brought_up_to_date(page: str) -> str:
    rows = [
        f"| {' or '.join(command.keys)} | {command.name.rstrip('…')} | {group.title.replace('&', '')} |\n"
        for group, commands in MENU_BAR.items()
        for command in commands
        if command.keys
    ]
    before, head, after = page.partition(_HEAD)
    if not head:
        raise ValueError("The page has no table of keys.")
    return before + head + "".join(rows) + re.sub(r"\A(\|.*\n)*", "", after)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(brought_up_to_date(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
