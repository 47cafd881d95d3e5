"""Slips that would otherwise surface at the table must fail the type check."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from gm_tool.model.event import kinds_of

SLIPS = [
    "draft.put(replace(iris, fate_pionts=1))",
    'draft.put(replace(purse, used_up="yes"))',
    'draft.count(iris, "fate_points", 1)',
    'draft.tell("bought a horse")',
    "draft.tell(MovedFatePoints(iris, 1))",
    'session.act(adjust_fate_points, iris, "one")',
    "session.document.commit(draft, True)",
    "ledgers(handout, [iris], Span(), paper)",
    "handout.campaign",
    'session.acting(adjust_fate_points, iris, "one")',
    'session.go_to("Ledgers")',
    'COMMANDS.add("Rest", lambda s: dialogs.points.rets(s, "short"))',
    'COMMANDS.add("Rest", lambda s: dialogs.pionts.rest(s, "short"))',
    'COMMANDS.add("Rest", lambda s: dialogs.points.rest(s, "brief"))',
    'COMMANDS.add("Rest", lambda s: dialogs.points.rest(s, "short"), button=Spot("pionts"))',
    'COMMANDS.on(Purse, "Edit", lambda s, it: dialogs.wealth.edit_aspect(s, it))',
    'COMMANDS.on(Purse, "Spend", lambda s, it: s.act(adjust_fate_points, it, 1))',
    "cli.costs.look_upp",
    "tabs.party.PratyTab(session)",
]
SOUND = """\
from PySide6.QtGui import QPageSize
from gm_tool.copying import replace
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Purse
from gm_tool.views.handout import Handout, Span
from gm_tool.wealth.sheet_events import MovedFatePoints
from gm_tool.wealth.rolls import adjust_fate_points
from resources_ui import cli, dialogs, tabs
from resources_ui.commands.declaring import Spot
from resources_ui.commands.points import COMMANDS
from resources_ui.printing.ledgers import ledgers
from resources_ui.session import Session

def play(
    session: Session, draft: Draft, iris: Character, purse: Purse, handout: Handout, paper: QPageSize
) -> None:
    draft.put(replace(iris, fate_points=1))
    session.act(adjust_fate_points, iris, 1)
    ledgers(handout, handout.active, Span(), paper)
    COMMANDS.add("Rest", lambda s: dialogs.points.rest(s, "short"), button=Spot("points"))
    COMMANDS.on(Purse, "Edit", lambda s, it: dialogs.wealth.edit_purse(s, it))
    cli.costs.look_up
    tabs.party.PartyTab(session)
"""


def test_each_slip_fails_mypy(tmp_path):
    source = tmp_path / "slips.py"
    source.write_text(SOUND + "".join(f"    {slip}\n" for slip in SLIPS), encoding="utf-8")
    root = Path(__file__).parents[2]
    result = subprocess.run(
        [sys.executable, "-m", "mypy", source], cwd=root, capture_output=True, text=True, check=False
    )
    lines = source.read_text(encoding="utf-8").splitlines()
    failed = {
        lines[int(number) - 1].strip() for number in re.findall(r"slips\.py:(\d+): error", result.stdout)
    }
    assert failed == set(SLIPS), result.stdout


def test_every_kind_of_event_is_known_to_a_program_that_has_only_opened_a_file():
    code = "import gm_tool.storage.reading, gm_tool.model.event as e; print(len(e.kinds_of()))"
    root = Path(__file__).parents[2]
    for module in root.glob("gm_tool/**/*.py"):
        import_module(".".join(module.relative_to(root).with_suffix("").parts))
    alone = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert int(alone.stdout) == len(kinds_of())
