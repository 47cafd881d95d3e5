import pytest

from gm_tool.model.records import Cost
from gm_tool.wealth.chart import chart_index, chart_of


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("horse", "Horse"),
        ("HÓRSE", "Horse"),
        ("hrose", "Horse"),
        ("horses", "Horse"),
        ("swrod", "Sword"),
        ("light armor", "Light armour"),
        ("royal jewelry", "Royal jewellery"),
        ("weeks stab", "Week's stabling"),
        ("second hand", "Second-hand clothes"),
        ("horse fine", "Fine horse"),
        ("worship", "Prayer papers"),
    ],
)
def test_the_best_match_comes_first(query, first):
    assert chart_index(chart_of(None)).find(query)[0].name == first


def test_other_scripts_and_nonsense():
    index = chart_index([Cost(name=name, level=1) for name in ("Łódź", "日本刀", "Меч")])
    assert [[cost.name for cost in index.find(query)] for query in ("lodz", "刀", "меч", "xyzzy")] == [
        ["Łódź"],
        ["日本刀"],
        ["Меч"],
        [],
    ]
