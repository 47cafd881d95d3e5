"""Files on Windows and macOS: held by another program, known by several spellings, or reserved."""

import errno
import os
import sys
import unicodedata
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gm_tool.demo import demo
from gm_tool.errors import GmToolError
from gm_tool.exchange.exporting import export
from gm_tool.storage import files
from gm_tool.storage.campaign_file import CampaignFile, create, save_copy
from gm_tool.storage.lock import InUse

HELD = "open in another program, such as Excel or a PDF reader. Close it there"


@pytest.fixture
def held(monkeypatch):
    """Windows really holds a file that is open. Elsewhere, its refusal is played."""

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    @contextmanager
    def held(path):
        with path.open("rb"), monkeypatch.context() as patch:
            patch.setattr(files, "_PAUSES", ())
            if sys.platform != "win32":
                patch.setattr(os, "replace", refuse)
            yield

    return held


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("chart.xlsx", lambda path: export(path, [["Name"], ["Rope"]], "Chart")),
        ("ledger.pdf", lambda path: files.write(path, [b"new"])),
        ("copy.json", lambda path: save_copy(path, demo())),
    ],
)
def test_a_file_that_is_open_elsewhere_is_named_as_such_and_left_alone(tmp_path, held, name, write):
    path = tmp_path / "out" / name
    files.write_new(path, [b"old"])
    with held(path), pytest.raises(GmToolError, match=HELD):
        write(path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")
    write(path)
    assert path.read_bytes() != b"old"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows shuts readers out")
def test_so_is_one_that_cannot_even_be_read(tmp_path):
    import _winapi

    path = tmp_path / "prices.csv"
    path.write_bytes(b"old")
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(GmToolError, match=HELD):
            export(path, [["Name"]], "Chart")
        with pytest.raises(GmToolError, match=HELD):
            save_copy(path, demo())
    finally:
        _winapi.CloseHandle(handle)


def test_a_read_only_file_is_not_blamed_on_excel(tmp_path):
    path = tmp_path / "chart.csv"
    path.touch(0o444)
    with pytest.raises(GmToolError, match=r"read-only\.$"):
        files.write(path, [b"new"])


def folded(path):
    return unicodedata.normalize("NFC", str(path)).casefold()


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A campaign on a disk that ignores case and the form of accents, as a Mac's does."""
    path = tmp_path / "Games" / "Café.json"
    create(path, demo())
    known, lexists = {folded(path), folded(path.parent)}, os.path.lexists
    monkeypatch.setattr(os.path, "lexists", lambda it: folded(it) in known or lexists(it))
    return path


@pytest.mark.parametrize("spelling", ["games/CAFÉ.JSON", "Games/Cafe\u0301.json", "GAMES/cafe\u0301.json"])
def test_another_spelling_is_the_same_campaign(table, tmp_path, spelling):
    with CampaignFile(table) as file:
        file.open()
        backups = file.backups.folder
        with pytest.raises(InUse):
            CampaignFile(tmp_path / spelling)
    with CampaignFile(tmp_path / spelling) as file:
        file.open()
        assert (str(file.path), file.backups.folder) == (str(table), backups)


def test_two_files_that_differ_in_case_stay_two(tmp_path):
    (tmp_path / "a.json").touch()
    if (tmp_path / "A.json").exists():
        pytest.skip("this disk ignores case")
    assert files.real(tmp_path / "A.json").name == "A.json"
    (tmp_path / "A.json").touch()
    assert files.key_of(tmp_path / "A.json") != files.key_of(tmp_path / "a.json")


@given(st.text())
@example("con")
@example("NUL .tar")
@example("COM¹")
@example("conout$")
@example("Who? Me: a/b\\c...  ")
@example("x" * 149 + ". y")
def test_a_proposed_name_is_legal_on_windows(name):
    for proposed in (files.safe_name(name), files.unused_path(Path("nowhere"), name, ".pdf").name):
        assert not PureWindowsPath(proposed).is_reserved()
        assert not set(proposed) & {*'<>:"/\\|?*', *map(chr, range(32))}
        assert proposed == proposed.strip(" .") != ""
