"""A start that fails says why, and so does a console whose reader has gone."""

import os
import subprocess
import sys

import pytest

from resources_ui import failure
from resources_ui.preferences import Preferences

NO_CONSOLE = """
import os, sys
from pathlib import Path
from resources_ui import app, failure, preferences
folder = Path(sys.argv.pop(1))
failure.log_path = lambda: folder / "logs" / "gm-tool.log"
preferences._path = lambda: folder / "preferences.json"
def box(kind):
    return lambda text: (folder / kind).write_text(text, encoding="utf-8")
failure.system_box, failure._qt_box = box("system box"), box("Qt box")
sys.stdout = sys.stderr = None
{fault}
sys.exit(app.main())
"""
CLI = [sys.executable, "-m", "resources_ui.cli.main"]


def started(folder, fault, *arguments):
    program = NO_CONSOLE.format(fault=fault)
    return subprocess.run([sys.executable, "-c", program, folder, *arguments], check=False, timeout=120)


BROKEN_WINDOW = "from resources_ui.shell import window; window.MainWindow.show = lambda self: 1 / 0"


@pytest.mark.parametrize(
    ("fault", "box", "told", "logged"),
    [
        ("sys.modules['PySide6.QtWidgets'] = None", "system box", "Qt could not be loaded", "Traceback"),
        ("sys.modules['filelock'] = None", "system box", "A part of it is missing", "filelock"),
        (BROKEN_WINDOW, "Qt box", "ZeroDivisionError", "in launch"),
        pytest.param(
            "os.environ['QT_QPA_PLATFORM'] = 'absent'",
            "system box",
            'plugin "absent"',
            "no Qt platform plugin could be initialized",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Qt first waits in a box of its own"),
        ),
    ],
    ids=["no Qt", "no library", "no window", "no plugin"],
)
def test_with_no_console_a_failure_is_shown_and_logged(tmp_path, fault, box, told, logged):
    log = tmp_path / "logs" / "gm-tool.log"
    assert started(tmp_path, fault).returncode == 1
    shown = (tmp_path / box).read_text(encoding="utf-8")
    assert (told in shown, str(log) in shown) == (True, True)
    assert logged in log.read_text(encoding="utf-8")


def test_it_is_shown_even_where_it_cannot_be_logged(tmp_path):
    (tmp_path / "logs").touch()
    assert started(tmp_path, "sys.modules['filelock'] = None").returncode == 1
    shown = (tmp_path / "system box").read_text(encoding="utf-8")
    assert ("filelock" in shown, "details" in shown) == (True, False)


def test_so_is_a_mistake_in_the_arguments(tmp_path):
    assert started(tmp_path, "", "one.json", "two.json").returncode == 2
    assert "two.json" in (tmp_path / "system box").read_text(encoding="utf-8")


def test_the_start_after_a_failure_does_not_try_the_same_campaign(tmp_path, monkeypatch):
    campaign = tmp_path / "table.json"
    subprocess.run([*CLI, "new", campaign], check=True)
    started(tmp_path, BROKEN_WINDOW, campaign)
    monkeypatch.setattr("resources_ui.preferences._path", lambda: tmp_path / "preferences.json")
    assert (Preferences.load().last, Preferences.load().recent) == ("", [str(campaign)])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a box of its own")
def test_the_box_is_that_of_whichever_program_the_desktop_has(tmp_path, monkeypatch):
    (tmp_path / "kdialog").write_text(f'#!/bin/sh\necho "$4" > "{tmp_path}/shown"\n')
    (tmp_path / "kdialog").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    failure.system_box("No $screen")
    assert (tmp_path / "shown").read_text() == "No $screen\n"


@pytest.mark.parametrize(
    "arguments", [["cost"], ["cost", "--json"], ["cost", "sword"], ["--help"]], ids=" ".join
)
def test_a_closed_pipe_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*CLI, *arguments], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    made, again = (
        subprocess.run([*CLI, "new", tmp_path / "Łódź ↑.json"], capture_output=True, check=False)
        for _ in "12"
    )
    assert "Łódź ↑" in made.stdout.decode()
    assert "Łódź ↑" in again.stderr.decode()
