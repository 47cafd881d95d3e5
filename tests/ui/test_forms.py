"""Every field of every form reaches the records."""

import ast
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QWidget

import resources_ui
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick
from tests.ui.form_cases import CASES

OPENERS = list(dict.fromkeys(case.opener for case in CASES))


class Loaded(Random):
    def randint(self, lowest, highest):
        return highest


def fields_of(form):
    """Hidden ones too. Fate dice have tests of their own, and a disabled field takes nothing."""
    rolling = [each for panel in form.findChildren(RollPanel) for each in panel.findChildren(QWidget)]
    fields = form.findChildren(QWidget)
    return {
        each.accessibleName()
        for each in fields
        if isinstance(each, TextField | Notes | Number | Tick | Dropdown | People)
        and each not in rolling
        and (each.isEnabled() or each.isHidden())
    }


def play(gm, case, typed):
    """Returns the form's fields, those that were filled, what came of it, and what should have."""
    start, selected = len(gm.session.document.journal), gm.session.selected
    given = case.given(gm)
    expected = case.expected(gm)
    case.opener(gm.session, *given)
    gm.settle()
    form, filled = gm.front, set()
    fields = fields_of(form)
    for name, value in typed.items():
        filled.add(gm.field(name, value).accessibleName())
        gm.fill({name: value})
    if case.dice:
        gm.type_dice(case.dice)
        gm.click("Settle the roll")
    else:
        gm.click(form.ok.accessibleName())
    if case.then and gm.front is not gm.window:
        gm.click(case.then)
    found = case.found(gm) if gm.front is not form else f"Refused: {form.problem.text()}"
    gm.dismiss()
    while len(gm.session.document.journal) > start:
        gm.session.undo()
    gm.session.select(selected)
    return fields, filled, found, expected


@pytest.mark.parametrize("opener", OPENERS, ids=lambda opener: opener.__name__)
def test_every_field_of_a_form_is_filled_and_counts(gm, opener):
    gm.session.rng = Loaded()
    untested, tested = set(), set()
    for case in (case for case in CASES if case.opener is opener):
        fields, filled, found, expected = play(gm, case, case.typed)
        assert found == expected
        untested, tested = untested | fields, tested | filled
        # Ticks are all alike, so each is also left out in turn: none may stand in for another.
        for tick in (name for name, value in case.typed.items() if isinstance(value, bool)):
            if tick not in ("Change one kind", "It ends"):  # without it, the rest cannot be chosen
                rest = {name: value for name, value in case.typed.items() if name != tick}
                assert play(gm, case, rest)[2] != expected, tick
    assert untested - tested - {"Roll in secret"} == set()  # test_player_window has that one


def test_every_form_has_a_case():
    makers = set()
    for path in Path(resources_ui.__file__).parent.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(function, ast.FunctionDef):
                calls = (each.func for each in ast.walk(function) if isinstance(each, ast.Call))
                if any(ast.unparse(call).endswith("Form") for call in calls):
                    makers.add((path.stem, function.name))
    assert makers == {(each.__module__.rpartition(".")[2], each.__name__) for each in OPENERS}
