"""Campaigns saved by the released format 1, with the ledgers that were then exported from one."""

import json
import re
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from gm_tool.model.records import KINDS, Character
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.backups import backups_folder
from gm_tool.storage.campaign_file import editing
from gm_tool.storage.files import key_of
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import Unreadable, decode, load
from resources_ui.cli.main import main
from tests.game import backups_of, go

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
CAMPAIGNS = ["demo.json", "every-record.json", "gifts.json", "random-play.json"]


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "random-play.json", tmp_path / "old.json"))


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_it_opens_whole_and_every_entry_can_be_undone_and_redone(name):
    raw, document = json.loads((FIXTURES / name).read_bytes()), load(FIXTURES / name, thorough=True)
    records = json.loads(json.dumps(to_builtins(list(document.campaign.records()))))
    assert [record for record in records if record in raw["records"]] == raw["records"]
    for entry, was in zip(document.journal, raw["journal"], strict=True):
        assert json.loads(json.dumps(to_builtins(entry.changes))) == was.get("changes", [])
        last = was["events"][-1] if "events" in was else {}
        assert entry.name == (was.get("title") or f"{last.get('actor', '')} {last['text']}".strip())
    saved = decode(b"".join(encoded(document)), name, thorough=True)
    assert (saved.campaign, saved.journal) == (document.campaign, document.journal)
    while saved.journal:
        saved.undo()
    assert not saved.campaign.table(Character)
    while saved.undone:
        saved.redo()
    assert saved.campaign == document.campaign


def test_what_format_1_left_out_keeps_its_meaning():
    campaign = load(FIXTURES / "every-record.json").campaign
    for name, was in json.loads((FIXTURES / "every-record.defaults.json").read_bytes()).items():
        # Fields that came later stand after the others, in the record and in what it holds.
        pattern = r"(, \w+=([^()]|\(\))*)?\)".join(map(re.escape, was.removesuffix(")").split(")")))
        assert re.match(pattern, repr(next(iter(campaign.all(KINDS[name])))))


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("audience", ["gm", "players"])
def test_exports_give_every_old_line_unchanged(old, tmp_path, audience, saved_again):
    if saved_again:
        old.write_bytes(b"".join(encoded(load(old))))
    out = tmp_path / "out.csv"
    assert main(["export", str(old), "-o", str(out), "--what", "ledger", *["--gm"] * (audience == "gm")]) == 0
    assert out.read_bytes() == (FIXTURES / f"random-play.{audience}.csv").read_bytes()


def test_only_a_change_rewrites_the_file_and_the_original_is_kept_for_good(old):
    original = old.read_bytes()
    assert main(["check", str(old)]) == 0
    Autosave.open(old).close()
    with editing(old):
        pass
    assert old.read_bytes() == original
    for number in range(20):
        with editing(old) as document:
            go(document, str(number))
    assert json.loads(old.read_bytes())["version"] == 2
    assert [backup.mark for backup in backups_of(old) if backup.path.read_bytes() == original] == ["kept"]


def test_the_original_is_kept_beside_the_file_when_no_backup_can_be_made(old, home):
    original = old.read_bytes()
    home.mkdir()
    (home / "data").write_text("not a folder")
    with editing(old) as document:
        go(document, "Oasis")
    assert old.with_stem("old (original)").read_bytes() == original


def test_backups_that_were_filed_by_location_are_found_and_then_follow_the_campaign(old):
    folder = backups_folder() / key_of(old)
    folder.mkdir(parents=True)
    shutil.copy(old, folder / "2027-01-01_20-00-00.000000 0123abcd.json")
    assert [backup.checksum for backup in backups_of(old)] == [0x0123ABCD]
    with editing(old) as document:
        go(document, "Oasis")
    moved = old.rename(old.with_name("moved.json"))
    Autosave.open(moved).close()
    assert backups_of(moved)[-1].checksum == 0x0123ABCD


def test_the_old_file_put_back_after_the_upgrade_is_noticed(old):
    original = old.read_bytes()
    with editing(old) as document:
        go(document, "Oasis")
    old.write_bytes(original)
    Autosave.open(old).close()
    assert [backup.describe()[2] for backup in backups_of(old) if backup.on_offer] == [
        "The party came to Oasis"
    ]


def test_damage_in_an_old_file_is_reported_with_its_line(old):
    text = old.read_text(encoding="utf-8")
    line = text[: text.index('"session":2,')].count("\n") + 1
    with pytest.raises(Unreadable, match=f"line {line}, .*expected int"):
        decode(text.replace('"session":2,', '"session":"two",', 1).encode(), "old.json")
