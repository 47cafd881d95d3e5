"""Starting out: the welcome page, whole characters, and taking from another campaign."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_tool.demo import demo
from gm_tool.model.records import Belonging, Character
from gm_tool.storage.autosave import Autosave
from gm_tool.storage.campaign_file import create
from gm_tool.storage.glance import glance_at
from gm_tool.storage.reading import load
from resources_ui.cli.main import main
from resources_ui.preferences import Preferences
from resources_ui.shell import welcome

CTRL = Qt.KeyboardModifier.ControlModifier
FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1" / "demo.json"


@pytest.fixture(params=["format 1", "format 2"])
def old(request, tmp_path):
    path = tmp_path / "old.json"
    shutil.copy(FORMAT_1, path) if request.param == "format 1" else create(path, demo())
    return path


def remembering(*paths):
    Preferences(recent=[str(path) for path in paths]).save()


def type_in(gm, text):
    QTest.keyClicks(gm.front.focusWidget(), text)


def test_five_characters_go_through_one_form_with_an_entry_each(start):
    gm = start()
    gm.new_campaign("Ash", [])
    gm.click("Bring in a party…")
    form = gm.front
    for number, name in enumerate(["Ana", "Bo", "Cy", "Di", "Ed"], start=1):
        type_in(gm, name)
        gm.fill(
            {"Belongings": f"{number + 1} torches"} | ({"Wisdom": 5, "Secret": True} if number == 1 else {})
        )
        gm.find("Belongings").setFocus()
        gm.press("Return", CTRL)
        assert (gm.front, f"{name} has joined" in gm.text()) == (form, True)
    gm.press("Return")
    assert gm.front is gm.window
    assert [each.quantity for each in gm.campaign.all(Belonging)] == [2, 3, 4, 5, 6]
    assert [(each.wisdom, each.secret) for each in gm.campaign.party] == [(5, True)] + [(3, False)] * 4
    assert len(gm.session.document.journal) == 5


def test_lines_are_shown_as_understood_and_a_bad_one_loses_nothing(gm, qtbot):
    gm.menu("Add a character")
    type_in(gm, "Odo")
    assert "Belongings" not in gm.text()
    gm.click("Whole sheet…")
    gm.fill({"Belongings": "• <b>torch</b> x3", "Reservoirs": "Ink 2\n\nWater"})
    reading = gm.find("Understood as")
    qtbot.waitUntil(lambda: "Water" in reading.toPlainText())
    assert "<b>torch</b> ×3" in reading.toPlainText()
    assert reading.toPlainText().startswith("✗ Reservoirs, line 3, “Water”: Give its name and its dice")
    gm.click("Add another")
    assert "line 3" in gm.front.problem.text()
    gm.press("Escape")
    assert gm.find("Reservoirs").value == "Ink 2\n\nWater"
    gm.fill({"Reservoirs": "Water 1"}, "Add")
    assert (gm.front, gm.session.character.name) == (gm.window, "Odo")


def test_add_another_goes_on_after_a_namesake_is_allowed(gm):
    gm.menu("Add a character")
    gm.fill({"Name": "Iris"}, "Add another")
    gm.click("Allow anyway")
    type_in(gm, "Odo")
    gm.press("Return")
    assert (gm.front, [each.name for each in gm.campaign.party[3:]]) == (gm.window, ["Iris", "Odo"])


def test_a_duplicate_takes_no_dialog(gm):
    gm.menu("Duplicate the selected character")
    assert (gm.front, gm.session.character.name) == (gm.window, "Iris 2")
    gm.quick("duplicate karim")
    assert gm.status == "Karim 2 joined the campaign"


def test_the_window_and_the_console_start_alike_from_a_campaign_that_is_in_use(start, old, tmp_path):
    elsewhere, before = Autosave.open(old), old.read_bytes()
    gm = start()
    gm.click("New campaign…", "Other file…")
    gm.pick_file(old)
    gm.fill({"Name": "Ash", "Characters": ["Iris", "Karim"]}, "Start")
    new = tmp_path / "Ash.json"
    assert main(["new", str(new), "--from", str(old), "--character", "karim", "--character", "Iris"]) == 0
    assert load(new, thorough=True).campaign == gm.campaign
    assert [each.name for each in gm.campaign.all(Character)] == ["Iris", "Karim"]
    assert len({elsewhere.document.identity, load(new).identity, gm.session.document.identity}) == 3
    assert (len(gm.session.document.journal), old.read_bytes()) == (0, before)
    elsewhere.close()


def test_the_console_names_who_can_be_taken(old, tmp_path, capsys):
    new = tmp_path / "new.json"
    assert main(["new", str(new), "--from", str(old), "--character", "Odo"]) == 1
    assert "“Odo”. The Salt Road has Iris, Karim" in capsys.readouterr().err
    assert main(["new", str(new), "--character", "Iris"]) == 1
    assert not new.exists()


def test_a_source_that_is_gone_does_not_start_a_blank_campaign(start, tmp_path):
    remembering(tmp_path / "gone.json")
    gm = start()
    gm.click("Start from an existing one…", "Start")
    assert ("gone.json cannot be opened" in gm.text(), gm.session.opened) == (True, None)


def test_the_welcome_page_leads_with_recent_campaigns(start, old, tmp_path, qtbot):
    (broken := tmp_path / "broken.json").write_text("{")
    remembering(old, tmp_path / "gone.json", broken)
    gm, source = start(), load(old).campaign
    date = source.calendar.label(source.today)
    qtbot.waitUntil(lambda: all(each in gm.text() for each in (date, "Not found", "Cannot be read")))
    gm.click("Forget gone")
    assert Preferences.load().recent == [str(old), str(broken)]
    gm.click("The Salt Road")
    assert gm.window.files.path == old


def test_a_drive_that_does_not_answer_holds_nothing_up(start, tmp_path, monkeypatch):
    answer = Event()
    monkeypatch.setattr(welcome, "glance_at", lambda path: answer.wait() and glance_at(path))
    remembering(tmp_path / "far away.json")
    gm = start()
    assert "far away" in gm.text()
    gm.press("2", CTRL)
    assert gm.window.tabs.current.key == "cost_chart"
    answer.set()


def test_a_glance_goes_by_the_last_entry_and_reads_an_edited_file_whole(old, monkeypatch):
    document = load(old)
    with monkeypatch.context() as patch:
        patch.setattr("gm_tool.storage.glance.load", None)
        seen = glance_at(old)
    assert (
        seen.played.timestamp() == max(datetime.fromisoformat(it.at) for it in document.journal).timestamp()
    )
    old.write_text(json.dumps(json.loads(old.read_bytes()), indent=2))
    assert glance_at(old)[:2] == seen[:2]


def test_a_sheet_pasted_into_the_name_takes_two_keys(gm, qapp):
    gm.menu("Add a character")
    qapp.clipboard().setText("Odo\r\nLevel 3\r\nGear:\r\n•\t3 torches\r\n")
    gm.press("V", CTRL)
    gm.press("Return", CTRL)
    odo = gm["Odo"].id
    assert gm.campaign.personal_purse(odo).level == 3
    assert [(each.name, each.quantity) for each in gm.campaign.owned(Belonging, odo)] == [("Torches", 3)]
