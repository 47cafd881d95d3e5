"""The process does not die, and says why if it does."""

import gc
import subprocess
import sys

import pytest

from gm_tool.copying import replace
from gm_tool.play import setup
from resources_ui.dialogs.campaign_fields import People
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick
from resources_ui.widgets.text import Button, Label
from tests.ui.driver import MIXES, orphans
from tests.ui.monkey import let_loose
from tests.ui.test_everywhere import everywhere


@pytest.mark.parametrize("systems", MIXES, ids="+".join)
def test_no_tab_or_dialog_makes_an_orphan(gm, systems):
    gm.session.act(setup.change_settings, replace(gm.campaign.settings, systems=systems))
    for _ in everywhere(gm):
        assert orphans() == []
    assert orphans() == []


def test_a_field_that_is_left_out_of_its_form_is_not_the_collectors_to_free(qapp):
    made = len(
        [
            TextField("a"),
            Notes("b"),
            Number("c", 1),
            Tick("d"),
            Dropdown("e"),
            People("f", [], []),
            Button("g"),
            Label(),
        ]
    )
    gc.collect()
    left = orphans()
    assert [each.parent() is not None for each in left] == [True] * made
    for each in left:
        each.deleteLater()
    assert orphans() == []


def test_the_window_outlasts_a_monkey(qapp, tmp_path):
    qapp.setStyle("Fusion")
    done = let_loose(tmp_path, seed=1, steps=len(MIXES) * 80, steps_a_campaign=80)
    assert min(done[action] for action in ("click", "key", "type", "menu", "restyle", "collect")) > 0


def test_a_native_crash_is_written_to_the_log(tmp_path):
    program = """
import os, sys
from pathlib import Path
from resources_ui.shell import crashes
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
crashes.log_path = lambda: Path(sys.argv[1])
crashes.report_crashes()
def doomed():
    os.abort()
doomed()
"""
    log = tmp_path / "logs" / "gm-tool.log"
    assert subprocess.run([sys.executable, "-c", program, log], check=False, timeout=60).returncode != 0
    assert "Fatal Python error" in log.read_text(errors="replace")
    assert "in doomed" in log.read_text(errors="replace")
