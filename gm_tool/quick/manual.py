"""The manual's tables of phrases. `python -m gm_tool.quick.manual docs/phrases.md` brings them up to date."""

import sys
from collections.abc import Sequence
from pathlib import Path

from gm_tool.model.command import Command
from gm_tool.model.records import Settings
from gm_tool.play.setup import new_campaign
from gm_tool.quick.grammar import spanning_commands

_FROM, _UNTIL = "\n## The phrases\n", "## How a line is read\n"


def brought_up_to_date(page: str) -> str:
    systems = new_campaign(Settings(name="Manual")).systems
    tables = [_table(system.title, system.commands()) for system in systems]
    before, after = page.partition(_FROM)[0] + _FROM, _UNTIL + page.partition(_UNTIL)[2]
    return "\n".join([before, *tables, _table("Any campaign", spanning_commands()), after])


def _table(title: str, commands: Sequence[Command]) -> str:
    rows = [
        f"| {command.name} | {', '.join(f'`{each}`' for each in command.examples)} |" for command in commands
    ]
    return "\n".join([f"### {title}", "", "| To | Type |", "|---|---|", *rows, ""])


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(brought_up_to_date(path.read_text(encoding="utf-8")), encoding="utf-8")
