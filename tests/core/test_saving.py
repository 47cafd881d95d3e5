import errno
import os
import shutil
import stat
import sys
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from gm_tool.demo import demo
from gm_tool.errors import GmToolError
from gm_tool.storage import autosave as autosave_module
from gm_tool.storage import backups, files
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.campaign_file import create, editing
from gm_tool.storage.format import encoded
from gm_tool.storage.lock import InUse
from gm_tool.storage.reading import load
from tests.game import backups_of, go, place_in
from tests.killing import kill_while_saving


def edit_elsewhere(path, place):
    other = load(path)
    go(other, place)
    path.write_bytes(b"".join(encoded(other)))


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def link(path, tmp_path):
    link = tmp_path / "link.json"
    with suppress(OSError):
        link.symlink_to(path)
    if sys.platform == "win32" and not link.is_symlink():
        pytest.skip("Windows makes links only in Developer Mode or for an administrator, and Wine never")
    return link


def test_an_action_is_saved_by_itself(path):
    saving = Autosave.open(path)
    go(saving.document, "Oasis")
    eventually(lambda: place_in(path) == "Oasis")
    saving.close()


def test_closing_saves_and_undo_works_after_reopening(path, saving):
    go(saving.document, "Oasis")
    saving.close()
    reopened = load(path)
    assert reopened.undo().name == "The party came to Oasis"
    assert reopened.campaign.scene.place == "Bitter Wells"


def test_opening_and_closing_leaves_the_file_alone(path, saving):
    before = path.stat().st_mtime_ns
    saving.close()
    assert path.stat().st_mtime_ns == before
    assert len(backups_of(path)) == 1


def test_a_symlink_is_kept(path, link):
    with editing(link) as document:
        go(document, "Oasis")
    assert (link.is_symlink(), place_in(path)) == (True, "Oasis")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_permissions_are_kept(path, link):
    path.chmod(0o640)
    with editing(link) as document:
        go(document, "Oasis")
    assert (stat.S_IMODE(path.stat().st_mode), place_in(path)) == (0o640, "Oasis")


def test_a_blocked_rename_is_retried(path, saving, monkeypatch):
    saving.flush()
    replace, refusals = os.replace, [PermissionError(), PermissionError()]

    def blocked(*arguments):
        if refusals:
            raise refusals.pop()
        replace(*arguments)

    monkeypatch.setattr(os, "replace", blocked)
    go(saving.document, "Oasis")
    saving.flush()
    assert (place_in(path), refusals) == ("Oasis", [])


def test_a_read_only_file_is_kept_and_the_work_goes_among_the_backups(path, saving):
    path.chmod(0o444)
    go(saving.document, "Oasis")
    saving.flush()
    assert ("read-only" in saving.state.failure, saving.safe, place_in(path)) == (True, True, "Bitter Wells")
    go(saving.document, "Ridge")
    saving.close()
    assert [place_in(backup.path) for backup in backups.every_backup() if backup.on_offer] == ["Ridge"]


def test_saving_resumes_when_the_stick_is_back(path, monkeypatch):
    monkeypatch.setattr(autosave_module, "RETRY_SECONDS", 0.02)
    saving = Autosave.open(path)
    away = shutil.move(path.parent, path.parent.with_name("away"))
    go(saving.document, "Oasis")
    eventually(lambda: saving.state.rescued)
    shutil.move(away, path.parent)
    eventually(lambda: not saving.state.failure)
    assert place_in(path) == "Oasis"
    assert not any(backup.on_offer for backup in backups_of(path))
    saving.close()


def test_save_as_escapes_a_failing_disk(path, saving, tmp_path):
    shutil.rmtree(path.parent)
    go(saving.document, "Oasis")
    saving.flush()
    saving.save_as(tmp_path / "safe.json")
    go(saving.document, "Ridge")
    saving.flush()
    assert (saving.state.failure, place_in(tmp_path / "safe.json")) == ("", "Ridge")


def test_a_change_on_disk_is_reloaded_when_nothing_is_unsaved(path, saving):
    go(saving.document, "Oasis")
    saving.flush()
    edit_elsewhere(path, "Elsewhere")
    assert saving.reload_if_changed()
    assert (saving.document.campaign.scene.place, saving.saved) == ("Elsewhere", True)
    assert place_in(backups_of(path)[0].path) == "Oasis"


def test_a_change_on_disk_keeps_both_when_something_is_unsaved(path, saving):
    go(saving.document, "Oasis")
    edit_elsewhere(path, "Elsewhere")
    assert not saving.reload_if_changed()
    saving.flush()
    assert (place_in(path), place_in(saving.file.path), len(saving.notices)) == (
        "Elsewhere",
        "Oasis",
        1,
    )


def test_a_file_that_was_only_touched_is_not_a_conflict(path, saving):
    os.utime(path, (1, 1))
    go(saving.document, "Oasis")
    saving.flush()
    assert (saving.file.path, place_in(path)) == (path, "Oasis")


def test_a_file_damaged_during_play_is_never_overwritten(path, saving):
    path.write_text("{ half an edit")
    with pytest.raises(GmToolError):
        saving.reload_if_changed()
    go(saving.document, "Oasis")
    saving.flush()
    assert (path.read_text(), place_in(saving.file.path)) == ("{ half an edit", "Oasis")


def test_one_writer_at_a_time_under_any_name(path, saving, link):
    with pytest.raises(InUse):
        Autosave.open(link)
    saving.close()
    Autosave.open(path).close()


def test_a_broken_data_folder_does_not_stop_play(path, home):
    home.mkdir(exist_ok=True)
    (home / "data").write_text("not a folder")
    saving = Autosave.open(path)
    go(saving.document, "Oasis")
    saving.close()
    assert (place_in(path), bool(saving.state.backup_failure)) == ("Oasis", True)


def test_backups_are_made_during_play(path, saving, monkeypatch):
    monkeypatch.setattr(autosave_module, "BACKUP_SECONDS", 0)
    go(saving.document, "Oasis")
    saving.flush()
    assert [backup.describe()[2] for backup in backups_of(path)] == [
        "The party came to Oasis",
        "Jasmine used Firebolt",
    ]


def test_work_that_an_older_file_replaced_is_never_thinned_out(path, saving, monkeypatch):
    monkeypatch.setattr(autosave_module, "BACKUP_SECONDS", 0)
    stale = path.read_bytes()
    go(saving.document, "Oasis")
    saving.flush()
    path.write_bytes(stale)
    saving.reload_if_changed()
    assert "lacks some of your entries" in saving.notices[0]
    for number in range(20):
        go(saving.document, str(number))
        saving.flush()
    places = [place_in(backup.path) for backup in backups_of(path)]
    assert places == [*map(str, range(19, 7, -1)), "Oasis"]


def test_backups_thin_out_with_age():
    now = datetime(2027, 6, 30, 23)
    made = [
        backups.Backup(-hours, now - timedelta(hours=hours), Path(str(hours))) for hours in range(365 * 24)
    ]
    kept = sorted(set(made) - set(backups.surplus(made, now)), reverse=True)
    assert kept[:12] == made[:12]
    assert len({backup.made.date() for backup in kept if now - backup.made < timedelta(days=14)}) == 14
    assert len({(backup.made.year, backup.made.month) for backup in kept}) == 12
    assert len(kept) < 50


class Faults:
    """Makes the nth file operation fail, a write only after half of it."""

    def __init__(self, monkeypatch, nth):
        self.left, self.fired = nth, False
        for name in ("open", "stat", "mkdir", "unlink", "chmod", "replace", "rename"):
            monkeypatch.setattr(Path, name, self._failing(getattr(Path, name)))
        for name in {"fsync", "chown", "open"} & set(dir(os)):  # Windows has no chown
            monkeypatch.setattr(os, name, self._failing(getattr(os, name)))
        write_beside = files._write_beside
        monkeypatch.setattr(
            files, "_write_beside", lambda old, new, chunks: write_beside(old, new, self._cut(chunks))
        )

    def _tick(self):
        self.left -= 1
        if self.left == 0:
            self.fired = True
            raise OSError(errno.ENOSPC, "No space left on device")

    def _failing(self, operation):
        def failing(*arguments, **options):
            self._tick()
            return operation(*arguments, **options)

        return failing

    def _cut(self, chunks):
        whole = b"".join(chunks)
        yield whole[: len(whole) // 2]
        self._tick()
        yield whole[len(whole) // 2 :]


def each_fault(monkeypatch):
    """Yields a block in which one operation fails, until the block has none left to fail."""
    for nth in range(1, 200):
        with monkeypatch.context() as patch:
            faults = Faults(patch, nth)
            yield patch
        if not faults.fired:
            assert nth > 8
            return
    pytest.fail("The operations never ended")


def test_every_operation_of_a_save_and_a_backup_may_fail(path, saving, monkeypatch):
    monkeypatch.setattr(autosave_module, "BACKUP_SECONDS", 0)
    for number, patch in enumerate(each_fault(monkeypatch)):
        old, new = saving.document.campaign.scene.place, f"Stop {number}"
        go(saving.document, new)
        saving.flush()
        patch.undo()
        assert saving.file.path == path
        if saving.saved:
            assert place_in(path) == new
        else:
            assert (place_in(path), "no space" in saving.state.failure) == (old, True)
            assert place_in(backups_of(path)[0].path) == new
        saving.flush()
        assert place_in(path) == new
        assert all(load(backup.path).journal for backup in backups_of(path))


def test_every_operation_of_a_restore_may_fail(path, saving, monkeypatch, tmp_path):
    saving.flush()
    backup = backups_of(path)[0].path
    original = backup.read_bytes()
    for number, patch in enumerate(each_fault(monkeypatch)):
        copy, failure = tmp_path / "restored" / f"{number}.json", ""
        try:
            create(copy, load(backup))
        except GmToolError as error:
            failure = str(error)
        patch.undo()
        assert not copy.exists() if "no space" in failure else load(copy).journal == load(backup).journal
        assert backup.read_bytes() == path.read_bytes() == original


def test_a_killed_process_loses_nothing_and_leaves_no_lock(path):
    rng = Random(4)
    for _ in range(12):
        kill_while_saving(path, rng)
    Autosave.open(path).close()
    assert len(load(path).journal) > len(demo().journal)


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../D&D: <b>/x", "D&D b x"),
        ("CON", "_CON"),
        ("...", "Campaign"),
        ("שלום 🎲", "שלום 🎲"),
        ("é" * 300, "é" * 75),
    ],
)
def test_file_names_are_safe(name, safe):
    assert files.safe_name(name) == safe
