"""The tests keep out of the real user's folders."""

import subprocess
import sys
from pathlib import Path
from uuid import uuid4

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


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a registry")
def test_a_file_dialog_leaves_nothing_in_the_registry(gm, tmp_path):
    (folder := tmp_path / uuid4().hex).mkdir()
    gm.window.files.save_a_copy()
    gm.settle()
    gm.pick_file(folder / "copy.json")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # A child process sees the real registry.
    real = subprocess.run(
        ["reg", "query", r"HKCU\Software\QtProject", "/s"], capture_output=True, check=False
    )
    assert folder.name.encode() not in real.stdout
