"""The tests keep out of the real user's folders."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

FOLDERS = """
from pathlib import Path
from gm_tool.storage import files
from resources_ui import preferences
from resources_ui.shell import crashes
print(Path.home(), files.data_folder(), files.campaigns_folder(), sep="\\n")
print(preferences._path(), crashes.log_path(), sep="\\n")
"""


def test_a_child_process_keeps_to_the_tests_own_home(home):
    command = [sys.executable, "-X", "utf8", "-c", FOLDERS]
    paths = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    assert [Path(path).is_relative_to(home) for path in paths] == [True] * 5


def qt_in_the_real_registry():
    """Read by a child process, which does not inherit the empty one."""
    command = ["reg", "query", r"HKCU\Software\QtProject", "/s"]
    return subprocess.run(command, capture_output=True, check=False).stdout


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a registry")
def test_a_file_dialog_leaves_nothing_in_the_registry(gm, tmp_path):
    before = qt_in_the_real_registry()
    gm.menu("Save a copy")
    gm.pick_file(tmp_path / "copy.json")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert qt_in_the_real_registry() == before
