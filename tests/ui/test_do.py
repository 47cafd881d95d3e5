import shutil

import pytest

from gm_tool.model.records import Purse
from gm_tool.play import rulings
from gm_tool.storage.campaign_file import CampaignFile, editing
from gm_tool.storage.reading import load
from resources_ui.cli.main import main
from tests.game import backups_of
from tests.typing_in import TABLE, numbers


@pytest.fixture
def file(tmp_path):
    return shutil.copy(TABLE, tmp_path / "table.json")


@pytest.fixture
def do(file, capsys):
    def do(*words):
        status = main(["do", str(file), *words])
        out, error = capsys.readouterr()
        assert (status, error.count("\n"), bool(out)) in ((0, 0, True), (1, 1, False))
        return status, out + error

    return do


def test_an_act_is_saved_after_a_backup_and_told_with_its_numbers(do, file):
    status, told = do("jasmine casts fireball")
    assert (status, "Fireball" in told, "Mana 5 → 2" in told) == (0, True, True)
    copies = (file, backups_of(file)[-1].path)
    assert [numbers(load(each).campaign)["Jasmine mana"] for each in copies] == [2, 5]
    assert "day 4" in do("three", "days", "pass")[1]


def test_it_rolls_resource_dice_itself(do, file):
    entries = len(load(file).journal)
    assert do("all water food")[0] == 0
    assert len(load(file).journal) == entries + 1


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        (["how much is a horse"], 0, "Level 2, difficulty 4"),
        (["boat"], 0, "Large boat"),
        (["jasmine fireball", "--dry-run"], 0, "Mana 5 → 2"),
        (["iris buys a sword", "--dry-run"], 1, "19% success"),
        (["firebolt"], 1, "“Iris uses Firebolt”; “Jasmine uses Firebolt”"),
        (["tension -2 twice"], 1, "Only a guess"),
        (["iris fireball"], 1, "Iris has no Fireball"),
        (["iris water * 2"], 1, "but not “* 2”"),
        (["iris buys a sword"], 1, "in the window"),
        (["karim buy rope"], 1, "Rope is not on the chart"),
        (["jasmine fireball x3"], 1, "short"),
        (["karim spend 9"], 1, "Risk 9"),
        (["note " + "a" * 100_000], 1, "at most 300"),
        ([""], 1, "Type what happens"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_anything_else_changes_nothing(do, file, words, status, told):
    got, output = do(*words)
    assert (got, told in output) == (status, True), output
    assert (file.read_bytes(), backups_of(file)) == (TABLE.read_bytes(), [])


def test_upkeep_on_the_way_is_left_to_the_window(do, file):
    with editing(file) as document:
        members = (document.campaign.party[0].id,)
        document.commit(
            rulings.add(document.campaign, Purse(name="Hoard", kind="temporary", members=members, level=3))
        )
    status, told = do("next month")
    assert (status, "Upkeep" in told, load(file).campaign.today) == (1, True, 0)


def test_an_open_campaign_answers_questions_and_refuses_acts(do, file):
    with CampaignFile(file):
        assert (do("tension")[0], do("tension +1")[0]) == (0, 1)
    assert file.read_bytes() == TABLE.read_bytes()
