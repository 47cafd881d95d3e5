"""What the GM sees when files misbehave."""

import logging
import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from gm_tool.demo import demo
from gm_tool.model.records import Cost
from gm_tool.play import scene
from gm_tool.storage.campaign_file import create
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import load
from resources_ui.shell import crashes
from resources_ui.widgets.messages import Message
from tests.ui.driver import LEFT

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "stick" / "salt.json"
    create(path, demo())
    return path


def moved_elsewhere(path):
    other = load(path)
    other.commit(scene.move_to(other.campaign, "Elsewhere"))
    path.write_bytes(b"".join(encoded(other)))


def drop(widget, path):
    data, plain = QMimeData(), Qt.KeyboardModifier.NoModifier
    data.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.sendEvent(widget, QDragEnterEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, plain))
    QApplication.sendEvent(widget, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, plain))


def test_a_failed_save_warns_and_the_next_start_offers_the_work(start, path, qtbot):
    gm = start(path)
    path.chmod(0o444)
    gm.click("+1 day")
    qtbot.waitUntil(lambda: "Your work is kept among the backups" in gm.text())
    assert gm.window.close()
    gm = start()
    assert "10 Ascending Water" in gm.text()
    gm.click("Open it as a copy")
    assert (gm.window.top.date.text(), gm.window.files.path != path) == ("10 Ascending Water, 412", True)
    assert gm.window.close()
    gm = start()
    assert gm.front is gm.window


def test_closing_is_questioned_when_nothing_can_be_written(start, path, home, tmp_path):
    gm = start(path)
    gm.window.files.autosave.flush()
    path.chmod(0o444)
    backups = home / "data" / "gm-tool" / "backups"
    shutil.rmtree(backups)
    backups.write_text("not a folder")
    gm.click("+1 day")
    assert not gm.window.close()
    gm.click("Save as…")
    gm.pick_file(tmp_path / "rescued.json")
    assert load(tmp_path / "rescued.json").campaign == gm.campaign
    assert gm.window.close()


def test_a_change_on_disk_is_noticed(start, path, qtbot):
    gm = start(path)
    moved_elsewhere(path)
    qtbot.waitUntil(lambda: "reloaded" in gm.status)
    assert gm.campaign.scene.place == "Elsewhere"


def test_both_versions_are_kept_and_the_gm_is_told(start, path, qtbot):
    gm = start(path)
    moved_elsewhere(path)
    gm.click("+1 day")
    qtbot.waitUntil(lambda: "Both versions are kept" in gm.text())
    assert load(path).campaign.scene.place == "Elsewhere"
    assert gm.session.preferences.last == str(gm.window.files.path) != str(path)


def test_a_second_window_is_offered_a_copy(start, path):
    first, second = start(path), start(path)
    assert "open in another GM Tool window" in second.text()
    second.click("Open a copy")
    assert second.campaign == first.campaign
    assert second.window.files.path != path


@pytest.mark.parametrize("trouble", ["another GM Tool window", "newest good backup", "absent.json"])
def test_a_message_at_start_up_comes_after_its_window(start, path, monkeypatch, trouble):
    first = start(path)
    if trouble == "newest good backup":
        first.click("+1 week")
        first.window.close()
        path.write_text("{ broken")
    had_a_window = []
    monkeypatch.setattr(Message, "showEvent", lambda self, _: had_a_window.append(self.parent().isVisible()))
    second = start(path.with_name(trouble) if trouble == "absent.json" else path)
    assert trouble in second.text()
    assert had_a_window == [True]


@pytest.mark.parametrize("damage", [lambda path: path.write_text("{ broken"), lambda path: path.unlink()])
def test_a_damaged_or_missing_last_campaign_offers_the_newest_backup(start, path, damage):
    gm = start(path)
    gm.click("+1 week")
    gm.window.close()
    damage(path)
    gm = start()
    assert gm.window.tabs.current.title == "Welcome"
    gm.click("Open the backup as a copy")
    assert gm.window.top.date.text() == "16 Ascending Water, 412"
    assert not path.exists() or path.read_text() == "{ broken"


def test_restore_lists_backups_and_opens_a_copy(start, path):
    gm = start(path)
    gm.click("+1 week")
    gm.window.files.autosave.flush()
    gm.menu("Restore a backup")
    assert gm.rows("Backups")[0][1:] == ["The Salt Road", "9 Ascending Water, 412", "Jasmine used Firebolt"]
    gm.click("Open as a copy")
    assert load(path).campaign.today - gm.campaign.today == 7


def test_an_unexpected_exception_is_logged_and_changes_nothing(gm, monkeypatch, qtbot):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("logging.root.handlers", [])
    crashes.report_crashes()
    monkeypatch.setattr("gm_tool.document.problems", lambda campaign: 1 / 0)
    before = gm.campaign
    gm.click("+1 day")
    qtbot.waitUntil(lambda: "Your campaign is safe" in gm.text())
    logging.root.handlers[0].close()
    assert gm.campaign is before
    assert "ZeroDivisionError" in crashes.log_path().read_text(encoding="utf-8")


def test_a_dropped_campaign_opens_and_a_copy_is_saved(start, path, tmp_path):
    gm = start()
    drop(gm.window, path)
    gm.menu("Save a copy")
    gm.pick_file(tmp_path / "copy")
    copy, original = load(tmp_path / "copy.json"), load(path)
    assert (gm.window.files.path, copy.campaign, copy.journal) == (path, original.campaign, original.journal)
    assert copy.identity != original.identity


def test_a_dropped_price_list_is_previewed_and_asked_about(gm, tmp_path):
    (tmp_path / "list.csv").write_bytes("Item;Tier;Price\nÉpée;5;15 gp\nOx;;ten gold\n".encode("cp1252"))
    drop(gm.tab("Cost Chart"), tmp_path / "list.csv")
    assert "both “Tier” and “Price”" in gm.text()
    gm.fill({"Cost is given by": "Prices"})
    assert [row[:4] for row in gm.rows("Preview")] == [
        ["3", "× Unusable", "Ox", ""],
        ["2", "+ Add", "Épée", "2"],
    ]
    gm.fill({"Levels 1, 2, 3": "1, 2, 3, 400", "Skip unusable rows": True}, "Import")
    assert gm.the(Cost, "Épée").level == 3


def test_cells_are_pasted_in_and_copied_out(gm):
    gm.tab("Cost Chart")
    QGuiApplication.clipboard().setText("Name\tLevel\n=Camel\t2\n")
    gm.press("F", CONTROL)
    gm.press("V", CONTROL)
    gm.click("Import")
    gm.pick_row("Costs", "=Camel")
    gm.press("C", CONTROL)
    assert QGuiApplication.clipboard().text() == "'=Camel\t\t2\t2\t✓ No roll\r\n"


def test_a_recap_and_a_spreadsheet_leave_secrets_out(gm, tmp_path):
    gm.menu("Copy a recap")
    gm.fill({"Game session": "Game session 2"}, "Copy")
    gm.menu("Export the ledgers")
    gm.pick_file(tmp_path / "ledgers.csv")
    for text in (QGuiApplication.clipboard().text(), (tmp_path / "ledgers.csv").read_text(encoding="utf-8")):
        assert ("treasure chest" in text, "Warden" in text) == (True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such launchers")
def test_the_desktop_launcher_is_installed(gm, home):
    gm.menu("Add to the applications menu")
    assert 'Exec="/' in (home / "data" / "applications" / "gm-tool.desktop").read_text(encoding="utf-8")


def test_newer_work_is_offered_when_an_older_file_has_been_put_back(start, path):
    yesterday = path.read_bytes()
    gm = start(path)
    gm.click("+1 week")
    gm.window.close()
    path.write_bytes(yesterday)
    gm = start(path)
    assert ("lacks some of your play" in gm.text(), "16 Ascending Water" in gm.text()) == (True, True)
    gm.click("Ask me next time")
    gm.window.close()
    gm = start(path)
    gm.click("Carry on from it")
    gm.window.close()
    gm = start(path)
    assert (gm.front is gm.window, gm.window.top.date.text()) == (True, "16 Ascending Water, 412")


def test_work_that_could_not_be_saved_is_offered_on_reopening_in_the_same_run(start, path):
    gm = start(path)
    path.chmod(0o444)
    gm.click("+1 day")
    gm.menu("Close campaign")
    path.chmod(0o644)
    drop(gm.window, path)
    gm.settle()
    gm.click("Carry on from it")
    gm.window.close()
    assert load(path).campaign.today == demo().campaign.today + 1


def test_a_file_deleted_while_open_comes_back_or_is_not_called_saved(start, path, qtbot):
    gm = start(path)
    path.unlink()
    qtbot.waitUntil(lambda: "has been written again" in gm.text())
    assert load(path).campaign == gm.campaign
    shutil.rmtree(path.parent)
    # Wine keeps a folder for as long as it is watched, so there the file can come back again.
    qtbot.waitUntil(lambda: "× Not saved" in gm.text() or os.path.lexists(path))


LAST_ACTION_THEN_SIGNAL = """
import signal, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from gm_tool.play import scene
from gm_tool.storage import autosave
from resources_ui.shell import startup

def act_and_be_signalled(window, install=startup.close_on_signals):
    install(window)
    window.session.act(scene.move_to, "Oasis")
    QTimer.singleShot(0, lambda: signal.raise_signal(getattr(signal, sys.argv[2])))

autosave.SETTLE_SECONDS = 999
startup.close_on_signals = act_and_be_signalled
startup.run(Path(sys.argv[1]), False)
"""


@pytest.mark.parametrize("name", [each for each in ("SIGHUP", "SIGTERM") if hasattr(signal, each)])
def test_a_signal_saves_the_last_action(path, name):
    subprocess.run([sys.executable, "-c", LAST_ACTION_THEN_SIGNAL, path, name], check=True, timeout=60)
    assert load(path).campaign.scene.place == "Oasis"
