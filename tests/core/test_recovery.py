"""No play is lost for good: not to Undo, a sync client, a wrong clock or a file that moves."""

import errno
import os
import shutil
import sys
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from gm_tool.document import local_time
from gm_tool.storage import autosave as autosave_module
from gm_tool.storage import files
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.backups import Backups
from gm_tool.storage.campaign_file import editing, save_copy
from gm_tool.storage.format import encoded
from gm_tool.storage.lock import InUse
from gm_tool.storage.reading import load
from tests.game import backups_of, go, place_in


def play(path, *places, days_fast=0):
    saving = Autosave.open(path)
    saving.document.clock = lambda: local_time() + timedelta(days=days_fast)
    for place in places:
        go(saving.document, place)
    saving.close()


def play_on_for_hours(path):
    for number in range(15):
        play(path, f"Later {number}")


def kept_places(path):
    return [place_in(backup.path) for backup in backups_of(path) if backup.mark]


def test_redo_outlives_a_restart(path, saving):
    go(saving.document, "Oasis")
    saving.document.undo()
    saving.close()
    with editing(path) as document:
        assert document.redo().name == "The party came to Oasis"
    assert place_in(path) == "Oasis"


@pytest.mark.parametrize("dropped_by", ["the window", "the window after a restart", "the command line"])
def test_dropping_several_undone_entries_first_makes_a_backup_that_stays(path, dropped_by):
    saving = Autosave.open(path)
    for number in range(22):
        go(saving.document, f"Stop {number}")
    for _ in range(22):
        saving.document.undo()
    if dropped_by == "the window":
        go(saving.document, "Elsewhere")
    saving.close()
    if dropped_by == "the command line":
        with editing(path) as document:
            go(document, "Elsewhere")
    play_on_for_hours(path)
    assert kept_places(path) == ["Stop 21"]


def test_one_slip_mended_makes_no_lasting_backup(path, saving):
    go(saving.document, "Oassis")
    saving.document.undo()
    go(saving.document, "Oasis")
    saving.close()
    assert kept_places(path) == []


def test_yesterdays_file_put_back_is_noticed_and_the_newer_work_stays(path):
    yesterday = path.read_bytes()
    play(path, "Oasis", "Ridge")
    path.write_bytes(yesterday)
    play_on_for_hours(path)
    assert [(backup.mark, place_in(backup.path)) for backup in backups_of(path) if backup.mark] == [
        ("newer", "Ridge")
    ]


def test_play_that_went_on_elsewhere_or_was_undone_is_not_taken_for_lost(path, home):
    play(path, "Oasis", "Ridge")
    shutil.move(home / "data", home / "here")
    with editing(path) as on_another_computer:
        on_another_computer.undo()
    shutil.rmtree(home / "data")
    shutil.move(home / "here", home / "data")
    play(path)
    assert kept_places(path) == []


def test_a_clock_that_was_fast_does_not_make_old_work_the_newest(path):
    play(path, "Oasis", days_fast=31)
    play_on_for_hours(path)
    assert place_in(Backups.at(path).newest_good().path) == "Later 14"
    assert kept_places(path) == []


def test_a_file_deleted_while_open_is_not_called_saved_and_is_written_again(path, saving):
    path.unlink()
    saving.look_for_the_file()
    assert not saving.saved
    saving.flush()
    assert (saving.saved, place_in(path), len(saving.notices)) == (True, "Bitter Wells", 1)


def test_a_file_that_is_held_open_is_tried_again_and_not_taken_as_changed(path, saving, monkeypatch):
    saving.flush()
    os.utime(path, (1, 1))
    read, refusals = Path.read_bytes, [7]

    def held(self):
        if self == path and refusals[0]:
            refusals[0] -= 1
            raise PermissionError(errno.EACCES, "The file is in use")
        return read(self)

    monkeypatch.setattr(Path, "read_bytes", held)
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    with pytest.raises(PermissionError):
        saving.reload_if_changed()
    go(saving.document, "Oasis")
    saving.flush()
    assert ("open in another program" in saving.state.failure, saving.safe) == (True, True)
    saving.flush()
    assert (saving.file.path, place_in(path), saving.notices) == (path, "Oasis", [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot open a folder to sync it, as macOS does")
def test_macos_syncs_through_the_drives_cache(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(
        sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, how: calls.append(how))
    )
    files.write(tmp_path / "file", [b"data"])
    assert calls == [51, 51]  # the file and its folder


def test_backups_follow_a_campaign_that_has_moved(path, tmp_path):
    play(path, "Oasis")
    moved = path.rename(tmp_path / "moved.json")
    play(moved, "Ridge")
    assert [place_in(backup.path) for backup in backups_of(moved)] == ["Ridge", "Oasis", "Bitter Wells"]


def test_the_lock_and_the_saving_follow_a_file_that_is_renamed_while_open(path, saving):
    renamed = path.rename(path.with_name("renamed.json"))
    with pytest.raises(InUse):
        Autosave.open(renamed)
    go(saving.document, "Oasis")
    saving.flush()
    assert (place_in(renamed), path.exists()) == ("Oasis", False)


def test_a_copy_is_a_campaign_of_its_own(path, tmp_path):
    play(path, "Oasis")
    copy = Path(shutil.copy(path, tmp_path / "copy.json"))
    original = Autosave.open(path)
    play(copy, "Ridge")
    go(original.document, "Port")
    original.close()
    play(copy)
    play(path)
    assert load(copy).identity != load(path).identity
    assert [place_in(backup.path) for backup in backups_of(copy)] == ["Ridge", "Oasis"]
    assert [place_in(backup.path) for backup in backups_of(path)] == ["Port", "Oasis", "Bitter Wells"]


def test_an_old_copy_does_not_take_over_from_an_original_that_has_moved(path, tmp_path):
    copy = Path(shutil.copy(path, tmp_path / "copy.json"))
    play(path, "Oasis")
    moved = path.rename(tmp_path / "moved.json")
    play(copy, "Ridge")
    play(moved)
    assert {place_in(backup.path) for backup in backups_of(moved)} == {"Oasis", "Bitter Wells"}
    assert not any(backup.on_offer for backup in backups_of(moved))


def test_backups_come_along_on_save_as(path, saving, tmp_path, monkeypatch):
    monkeypatch.setattr(autosave_module, "BACKUP_SECONDS", 0)
    saving.flush()
    saving.save_as(tmp_path / "new.json")
    go(saving.document, "Oasis")
    saving.flush()
    play(path, "Ridge")
    assert [place_in(backup.path) for backup in backups_of(tmp_path / "new.json")] == [
        "Oasis",
        "Bitter Wells",
    ]


def test_a_second_copy_under_the_name_of_the_first_is_not_taken_for_it(path, tmp_path):
    play(path, "Oasis")
    copy = Path(shutil.copy(path, tmp_path / "copy.json"))
    play(copy, "Ridge")
    side_story = copy.rename(tmp_path / "side story.json")
    play(side_story)
    play(Path(shutil.copy(path, copy)), "Port")
    play(side_story)
    assert (kept_places(copy), place_in(backups_of(side_story)[0].path)) == ([], "Ridge")


def test_undone_work_that_an_older_file_displaced_stays(path, saving):
    yesterday = path.read_bytes()
    for place in ("Oasis", "Ridge"):
        go(saving.document, place)
    for _ in range(2):
        saving.document.undo()
    saving.close()
    path.write_bytes(yesterday)
    play_on_for_hours(path)
    assert [len(load(backup.path).undone) for backup in backups_of(path) if backup.mark] == [2]


def test_a_slip_mended_on_another_computer_is_not_offered_as_newer_work(path):
    play(path, "Oassis")
    elsewhere = load(path)
    elsewhere.undo()
    go(elsewhere, "Oasis")
    files.write(path, encoded(elsewhere))
    play(path)
    assert not any(backup.on_offer for backup in backups_of(path))


@pytest.mark.parametrize("how", ["an older copy put in its place", "moved and put back at once"])
def test_newer_work_is_offered_to_a_file_that_is_taken_for_a_copy(path, tmp_path, how):
    older, opened = path.read_bytes(), path
    if how == "an older copy put in its place":
        save_copy(tmp_path / "spare.json", load(path))
        older = (tmp_path / "spare.json").read_bytes()
    play(path, "Oasis", "Ridge")
    if how == "moved and put back at once":
        opened = path.rename(tmp_path / "moved.json")
    opened.write_bytes(older)
    saving = Autosave.open(opened)
    assert [place_in(backup.path) for backup in saving.file.on_offer()] == ["Ridge"]
    saving.close()
