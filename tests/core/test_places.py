"""Places, and whether a line is kept, used up or lasting."""

from pathlib import Path

import pytest

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.exchange import exporting, tables
from gm_tool.exchange.choices import Choices
from gm_tool.exchange.importing import ImportPlan
from gm_tool.exchange.price_list import Reading
from gm_tool.model.records import Cost, LocalPrice, Place, Stunt
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import Unreadable, decode, load
from gm_tool.views.handout import Handout
from gm_tool.views.price_sheet import price_sheet
from gm_tool.wealth import chart, places, stunts
from gm_tool.wealth.lasts import lasts_in_words, typed_lasts
from gm_tool.wealth.places import Market
from tests.game import go, the

OLD = Path(__file__).parents[1] / "fixtures" / "format-1" / "demo.json"


@pytest.fixture
def abalone(game):
    game.do(places.save_place, Place(name="Abalone", gm_notes="The harbour master takes bribes"))
    place = game.the(Place, "Abalone")
    game.do(places.set_price, place, replace(game.the(Cost, "Horse"), level=3))
    game.do(places.set_price, place, game.the(Cost, "Estate"), lacking=True)
    game.do(chart.save_cost, Cost(name="Pearl", level=3, market=place.id, notes="Black"))
    return place


def prices(market):
    return {cost.name: (cost.level, cost.difficulty) for cost in market.on_sale()}


def plan(campaign, text, **options):
    return ImportPlan(campaign, Reading(tables.from_text(text), Choices()).items(), **options)


def test_a_place_changes_prices_only_while_the_party_is_there(game, abalone):
    usual = prices(Market.here(game.campaign))
    assert (usual["Horse"], "Pearl" in usual, len(usual)) == ((2, 4), False, 42)
    go(game, "abalone")
    assert game.campaign.scene.place == "Abalone"
    market = Market.here(game.campaign)
    assert (prices(market)["Horse"], prices(market)["Pearl"]) == ((3, 4), (3, 2))
    assert "Estate" not in prices(market)
    assert market.remark(market.priced(game.the(Cost, "Horse"))) == "usually level 2"


def test_what_a_place_leaves_unsaid_follows_the_chart(game, abalone):
    game.do(chart.save_cost, replace(game.the(Cost, "Horse"), name="Pony", difficulty=1))
    assert prices(Market(game.campaign, abalone))["Pony"] == (3, 1)
    game.do(places.set_price, abalone, game.the(Cost, "Pony"))
    assert [price.lacking for price in game.campaign.all(LocalPrice)] == [True]


def test_a_reset_keeps_the_places_and_a_removal_leaves_nothing_behind(game, abalone):
    before = prices(Market(game.campaign, abalone))
    game.do(chart.reset_chart)
    assert prices(Market(game.campaign, abalone)) == before
    game.do(chart.remove_cost, game.the(Cost, "Horse"))
    assert len(game.campaign.table(LocalPrice)) == 1
    game.do(places.remove_place, abalone)
    assert (len(game.campaign.table(Cost)), game.campaign.table(LocalPrice)) == (41, {})


def test_a_renamed_place_keeps_the_party_and_its_bargain_hunters(game, abalone):
    go(game, "Abalone")
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="bargain", place="Abalone"))
    game.do(places.save_place, replace(abalone, name="New Abalone"))
    assert Market.here(game.campaign).place.id == abalone.id
    assert game.purchase("Iris", "Sword").bargain


def test_places_have_names_of_their_own_and_a_limit(game, abalone, monkeypatch):
    with pytest.raises(Refusal, match="Abalone already"):
        game.do(places.save_place, Place(name="ÁBALONE"))
    with pytest.raises(Refusal, match="on the chart already"):
        game.do(chart.save_cost, Cost(name="Spear", level=1, category="Arms and armour", market=abalone.id))
    monkeypatch.setattr(limits, "PLACES", 1)
    with pytest.raises(Refusal, match="at most 1 places"):
        game.do(places.save_place, Place(name="Gem"))


def test_a_list_goes_into_a_new_place_as_one_step_and_spares_the_chart(game):
    before, text = game.campaign, "Name,Level\nHorse,4\nSpear,1\nOpal,3\n"
    entry = game.commit(plan(before, text, place=Place(name="Gem")).draft())
    assert entry.name == "Imported a price list into the market in Gem: 1 added, 1 changed, 1 unchanged"
    gem = game.the(Place, "Gem")
    assert chart.chart_of(game.campaign) == chart.chart_of(before)
    assert prices(Market(game.campaign, gem))["Horse"] == (4, 4)
    assert not plan(game.campaign, text, place=gem).draft().changes
    game.commit(plan(game.campaign, "Name,Level\nSpear,1\n", place=gem, replacing=True).draft())
    assert prices(Market(game.campaign, gem)) == {"Spear": (1, 2)}
    assert chart.chart_of(game.campaign) == chart.chart_of(before)
    game.commit(plan(game.campaign, text, place=gem).draft())
    assert set(prices(Market(game.campaign, gem))) == {"Horse", "Spear", "Opal"}


@pytest.mark.parametrize("replacing", [False, True])
def test_every_chart_that_is_exported_imports_back_as_no_change(game, abalone, replacing):
    game.do(chart.hide_cost, game.the(Cost, "Cocaine"), True)
    game.do(chart.save_cost, Cost(name="Lease", level=2, lasts=1200))
    old = load(OLD).campaign
    for campaign, place, costs in (
        (game.campaign, None, chart.chart_of(game.campaign, with_hidden=True)),
        (game.campaign, abalone, Market(game.campaign, abalone).on_sale()),
        (old, None, chart.chart_of(old)),
    ):
        text = exporting.delimited(exporting.chart_rows(costs))
        again = plan(campaign, text, place=place, replacing=replacing)
        assert ({step.action for step in again.steps}, again.draft().changes) == ({"same"}, [])


def test_players_get_a_places_prices_and_nothing_of_the_gms(game, abalone):
    game.do(chart.save_cost, Cost(name="Smuggled jade", level=4, market=abalone.id, hidden=True))
    game.do(chart.hide_cost, game.the(Cost, "Cocaine"), True)
    game.do(places.set_price, abalone, game.the(Cost, "Cocaine"), lacking=True)
    sheet, handout = price_sheet(game.campaign, abalone), Handout(game.campaign, game.journal)
    assert [tuple(each) for each in sheet.local] == [
        ("Pearl", "3", "2", "a local ware; Black"),
        ("Horse", "3", "4", "usually level 2"),
    ]
    assert (sheet.title, sheet.lacking, "Horse" in sheet.names[3, 4]) == (
        "Prices in Abalone",
        ["Estate"],
        True,
    )
    everything = repr((sheet, handout.sheets, list(handout.history(None))))
    assert not [word for word in ("bribes", "jade", "Cocaine") if word in everything]
    assert "Pearl" not in repr(price_sheet(game.campaign))


def test_a_price_for_a_place_that_is_gone_is_damage(game, abalone):
    text = b"".join(encoded(game)).replace(b'"market":%d' % abalone.id, b'"market":9999', 1)
    with pytest.raises(Unreadable, match="does not exist"):
        decode(text, "game.json")


def test_an_older_campaigns_standard_lines_last_as_ours_do_and_keep_that_when_edited():
    document = load(OLD)
    lasts = [chart.lasts_of(cost) for cost in document.campaign.all(Cost)]
    assert lasts == [chart.lasts_of(cost) for cost in chart.standard_chart()]
    assert {"kept", "used up", 7, "a month"} == set(lasts)
    food = the(document.campaign, Cost, "Plain food")
    assert (food.lasts, chart.lasts_of(replace(food, level=1))) == (None, "kept")
    document.commit(chart.save_cost(document.campaign, replace(food, level=1)))
    assert chart.lasts_of(the(document.campaign, Cost, "Plain food")) == "used up"
    document.undo()
    assert the(document.campaign, Cost, "Plain food") == food


@pytest.mark.parametrize(
    ("text", "lasts"),
    [("Used up", "used up"), ("2 weeks", 14), ("a day", 1), ("1 month", "a month"), ("3", 3)],
)
def test_how_long_it_lasts_is_read_as_typed(text, lasts):
    assert typed_lasts(text) == lasts == typed_lasts(lasts_in_words(lasts))


@pytest.mark.parametrize("text", ["0 days", "99999 weeks", "a", "ages"])
def test_a_row_that_lasts_nonsense_is_unusable(game, text):
    assert "is not kept" in plan(game.campaign, f"Name,Level,Lasts\nTea,1,{text}\n").steps[0].reason
