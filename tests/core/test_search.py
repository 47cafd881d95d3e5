import pytest

from gm_tool.demo import demo
from gm_tool.model.records import Character, Cost
from gm_tool.quick.phrases import suggest
from gm_tool.quick.suggestions import Shop
from gm_tool.wealth.chart import chart_index, chart_of
from tests.game import the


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


@pytest.mark.parametrize(
    ("typed", "words", "effect"),
    [
        ("horse", "Horse", "level 2, difficulty 4. For Iris: ✓ No roll"),
        ("iris buy sword", "Iris buy Sword", "Roll · 19% success"),
        ("karim buy swrod", "Karim buy Sword", "Restricted"),
        ("karim water", "Karim Water", "50% to lose the die"),
        ("karm watr", "Karim Water", "Karim uses Water"),
        ("water", "Iris Water", "Iris uses Water"),
        ("all water", "all Water", "Everyone uses Water"),
        ("jasmine firebolt", "Jasmine Firebolt", "Mana 1 → 0, Momentum 2 → 1"),
        ("jas fire", "Jasmine Firebolt", "Mana 1 → 0"),
        ("jasmine mana -2", "Jasmine mana -2", "Mana 1 → 0, Momentum 2 → 1"),
        ("karim favour -1", "Karim favor -1", "Favor 1 → 0"),
        ("karim mighty leap", "Karim Mighty Leap", "1 short"),
        ("karim spend 2", "Karim spend 2", "loses 0.6"),
        ("karim water +2", "Karim Water +2", "Water 1 → 3"),
        ("karim water 3", "Karim Water 3", "3 rolls, each 50%"),
        ("karim general -2", "Karim general -2", "General 5 → 3"),
        ("tension – 1", "tension -1", "Tension 4 → 3"),
        ("tension +1", "tension +1", "Tension 4 → 5"),
        ("tension -9", "tension -9", "cannot go below 0"),
        ("chest 8", "chest 8", "gains 4.0"),
        ("short rest", "short rest", "Karim: Stamina 0 → 4"),
        ("+3 days", "+3 days", "12 Ascending Water"),
        ("+1 day", "+1 days", "10 Ascending Water"),
        ("next month", "next month", "1 Resplendent Water, 412, rolling upkeep"),
        ("glass warden shard", "The Glass Warden Shard Storm", "Tension 4 → 2"),
    ],
)
def test_the_quick_bar_says_what_it_will_do(typed, words, effect):
    campaign = demo().campaign
    chart, iris = chart_index(chart_of(campaign)), the(campaign, Character, "Iris").id
    best = suggest(campaign, chart, typed, iris)[0]
    assert best.words == words
    assert effect in best.effect
    assert suggest(campaign, chart, best.words, iris)[0].words == best.words


@pytest.mark.parametrize(
    "typed", ["reset", "day 10", "iris resources +1", "iris buy wine", "iris buy rope", "buy"]
)
def test_the_quick_bar_commits_nothing_on_a_guess(typed):
    campaign = demo().campaign
    found = suggest(campaign, chart_index(chart_of(campaign)), typed, campaign.party[0].id)
    assert [each for each in found if not isinstance(each.action, Shop) or each.action.at_once] == []
