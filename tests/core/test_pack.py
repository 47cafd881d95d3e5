import json
from pathlib import Path

import pytest

from gm_tool.errors import Refusal
from gm_tool.exchange import pack_making
from gm_tool.model.records import Cost
from gm_tool.wealth import chart, pack
from resources_ui.cli.main import main

ROOT = Path(__file__).parents[2]


def offered(query, withheld=()):
    found = chart.chart_index(chart.standard_chart()).ranked(query)
    return [cost.name for cost in pack.offered(query, found, withheld)]


def test_the_pack_is_what_its_script_makes():
    folder = ROOT / "assets" / "pack"
    assert (folder / pack_making.PACK).read_bytes() == pack_making.made_from(folder / pack_making.SOURCE)


def test_it_has_levels_and_our_categories_and_no_standard_line():
    lines = {cost.name: (cost.level, cost.category, chart.lasts_of(cost)) for cost in pack.pack()}
    assert (lines["Rope"], lines["Warhorse"]) == ((1, "Gear", "kept"), (3, "Horses", "kept"))
    assert (lines["Meal (Poor)"], lines["Lodging - Modest"]) == ((0, "Food", "used up"), (0, "Services", 1))
    assert (len(lines), "Spear" in lines, "Clothes, Fine" in lines) == (227, False, False)


def test_its_notice_is_in_the_readme():
    assert pack.notice() in (ROOT / "README.md").read_text(encoding="utf-8")


def test_it_is_offered_only_where_the_chart_has_nothing_as_good():
    assert (offered("rope"), offered("lantern")) == (["Rope"], ["Lantern, Bullseye", "Lantern, Hooded"])
    assert {"Longbow", "Shortbow"} <= set(offered("bow"))
    assert [offered(query) for query in ("", "horse", "swo", "boats", "zzz")] == [[]] * 5
    assert offered("rope", [Cost(name="rope", level=6)]) == []


def test_adding_it_changes_no_line_of_the_chart(game):
    game.do(chart.save_cost, Cost(name="rope", level=4, hidden=True))
    before = list(game.campaign.all(Cost))
    assert game.do(pack.add_pack).name == "Added the cost pack to the chart: 226 added"
    assert list(game.campaign.all(Cost))[: len(before)] == before
    with pytest.raises(Refusal, match="already"):
        game.do(pack.add_pack)


def test_the_command_line_marks_it_and_keeps_it_out_of_json(capsys):
    assert main(["cost", "lantern"]) == 0
    assert "Lantern, Hooded (from the cost pack)" in capsys.readouterr().out
    assert main(["cost", "lantern", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == []
