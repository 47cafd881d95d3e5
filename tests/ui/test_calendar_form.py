import json

import pytest
import shiboken6
from PySide6.QtWidgets import QApplication, QLineEdit

from gm_tool.calendar import GREGORIAN, Date
from resources_ui.dialogs.calendar import edit_calendar
from tests.core.test_calendar_files import HOLIDAY, fantasy, simple
from tests.ui.test_files import drop


def opened(gm):
    edit_calendar(gm.session)
    gm.settle()
    return gm.front


def top(gm):
    return gm.window.top.date.text()


def test_the_gregorian_preset_knows_the_weekday_of_any_date(gm):
    form = opened(gm)
    assert not form.weekdays.isVisible()
    gm.fill({"Start from": "Gregorian", "Today is: month": "February", "Today is: day": 29})
    for year in (2, 20, 202, 2024):
        gm.fill({"Today is: year": year})
    gm.click("Save")
    assert top(gm) == "Thursday, 29 February, 2024"
    assert gm.campaign.calendar == GREGORIAN.starting(Date(2024, 1, 29), gm.campaign.today)

    opened(gm)
    gm.fill({"Weekdays": "Th"})
    gm.fill({"Weekdays": "Thursday, Restday", "Months": "Thaw, 3\nFebruary, 30"}, "Save")
    assert top(gm) == "Thursday, 29 February, 2024"


@pytest.mark.parametrize(
    ("data", "today"),
    [
        (simple(today=(12, 1, 0)), "1 Lantern, 12 AT"),
        (fantasy(HOLIDAY, today=(1, 0, 2), overflow=False), "Oar, 2 Ebb, 1"),
    ],
)
@pytest.mark.parametrize("dropped", [False, True])
def test_an_import_fills_the_form_and_saving_it_again_changes_nothing(gm, tmp_path, data, today, dropped):
    path, day = tmp_path / "tides.json", gm.campaign.today
    path.write_text(json.dumps(data))
    form = opened(gm)
    if dropped:
        drop(form, path)
    else:
        gm.click("Import…")
        gm.pick_file(path)
    assert f"Today is {today}." in gm.text()
    imported = form.preset.value
    gm.click("Save")
    assert (top(gm), gm.campaign.today) == (today, day)
    assert gm.campaign.calendar == imported.starting(imported.date(0), day)
    before = gm.campaign.calendar
    opened(gm)
    gm.click("Save")
    assert gm.campaign.calendar == before


def test_a_refused_import_leaves_what_was_typed(gm, tmp_path):
    path = tmp_path / "shopping.json"
    path.write_text("{}")
    form = opened(gm)
    gm.fill({"Months": "Thaw, 40"})
    drop(form, path)
    assert "shopping.json is not a calendar" in gm.text()
    gm.click("Save")
    assert top(gm).endswith("Thaw, 412")


def test_a_leap_length_needs_leap_years(gm):
    opened(gm)
    gm.fill({"Months": "Thaw, 40, leap 41"}, "Save")
    assert "there are no leap years" in gm.text()


def test_the_form_outlives_a_picker_that_is_destroyed_with_the_focus_in_it(gm):
    form = opened(gm)
    gm.click("Import…")
    picker = gm.front
    name = picker.findChild(QLineEdit, "fileNameEdit")
    # A window manager may take longer to move the focus than Qt takes to destroy the picker.
    name.destroyed.connect(lambda: QApplication.instance().focusChanged.emit(None, None))
    shiboken6.delete(picker)
    gm.settle()
    assert gm.front is form
