"""What paper and the recap make of the journal."""

import re
from collections import Counter
from pathlib import Path

import pytest

from gm_tool.model.records import Aspect, Belonging, Cost, Daily, Feature
from gm_tool.play import belongings, notes, rulings, scene
from gm_tool.points import paying, rests
from gm_tool.reservoirs import rows, using
from gm_tool.storage.reading import load
from gm_tool.views.handout import Handout
from gm_tool.views.recap import recap
from gm_tool.wealth import chart
from gm_tool.wealth.routes import Route
from tests.benchmarks.long_campaign import long_campaign
from tests.game import on_paper

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1" / "random-play.json"


def handout(game, **options):
    return Handout(game.campaign, game.journal, **options)


def lines(players, id):
    return [line for each in players.chronicle([id]) for day in each.days[id] for line in day.lines]


def last(game, who, count=1):
    return [(each.text, each.change) for each in lines(handout(game), game[who].id)[-count:]]


def momentum(game, by):
    game.do(paying.adjust, game["Iris"], "momentum", by)


def test_repeats_are_one_line(game):
    bolt = game.add(Feature(name="Firebolt", owner=game["Iris"].id, uses=3, uses_left=3))
    game.do(paying.use_feature, bolt)
    game.buy("Iris", "Spear")
    game.do(paying.use_feature, game.the(Feature, "Firebolt"))
    game.buy("Iris", "Horse")
    assert last(game, "Iris", 2) == [
        ("Used Firebolt twice", "Firebolt uses 3 → 1"),
        ("Bought Spear and Horse, no roll", ""),
    ]


def test_a_repeat_stays_apart_once_something_else_has_moved_its_number(game):
    for by in (1, 1, -2, 1):
        momentum(game, by)
    assert last(game, "Iris", 3) == [
        ("Gained 2 Momentum", "Momentum 1 → 3"),
        ("Spent 2 Momentum", "Momentum 3 → 1"),
        ("Gained 1 Momentum", "Momentum 1 → 2"),
    ]


def test_a_secret_step_is_not_folded_into_the_public_ones(game):
    water = game.stock("Iris", "Water", 6)
    for secret in (False, True, False):
        entry = game.throw(using.consume(game.campaign, game.campaign.find(water.id), game["Iris"]), [1])
        if secret:
            game.do(notes.annotate, entry, "", "", True)
    assert [change for _, change in last(game, "Iris", 2)] == ["Water 6 → 5", "Water 4 → 3"]


def test_upkeep_is_one_line_with_only_the_readers_roll(game):
    game.join("Mei")
    game.share("Hoard", 5)
    game.until(2, 1, 0, 4, -1)
    line = lines(handout(game), game["Karim"].id)[-1]
    assert (line.text, line.change) == (
        "Upkeep of Hoard: Iris and Mei failed, Karim succeeded",
        "Hoard 5 → 3",
    )
    assert line.working == "Dice +4, +1 = 5 against 4"


def test_a_line_with_a_note_or_a_reversal_stands_alone(game):
    game.do(paying.adjust, game["Iris"], "momentum", 1, "A fine leap")
    momentum(game, 1)
    game.reverse(game.journal[-1])
    assert [(each.text, each.notes) for each in lines(handout(game), game["Iris"].id)[-3:]] == [
        ("Gained 1 Momentum", "A fine leap"),
        ("Gained 1 Momentum (reversed)", ""),
        ("Reversed: Iris gained 1 Momentum", ""),
    ]


@pytest.mark.parametrize(
    "make", [lambda: long_campaign(600, 3), lambda: load(FORMAT_1)], ids=["typed", "format 1"]
)
def test_folding_changes_no_total(make):
    def totals(changes):
        moved = Counter()
        for name, before, after in re.findall(
            r"([^,]+?) (\d+) → (\d+)(?:, )?", ", ".join(filter(None, changes))
        ):
            moved[name] += int(after) - int(before)
        # Another's own numbers are left out, and goods that are new have no "0 → 1".
        return {
            name: moved[name]
            for name in ("General", "Resources", "Momentum", "Mana", "Stamina", "Tomb Hoard")
        }

    players = handout(make())
    for sheet in players.active:
        whole, folded = [each.row for each in players.history(sheet.id)], lines(players, sheet.id)
        assert len(folded) < len(whole)
        assert totals(each.change for each in folded) == totals(each.change for each in whole)


def test_what_a_character_can_afford(game):
    game.add(Aspect(name="Loan", owner=game["Iris"].id, invokes=1, permits=True))
    ways = [(each.title, each.detail, each.aside) for each in handout(game).affordable(game["Iris"].id)]
    assert ways == [
        ("No roll", "up to level 2", "Poleaxe, Small boat"),
        ("A roll", "at level 3", "Sword, Fine horse"),
        ("With Loan", "at level 4", "Townhouse, Ship or boat"),
    ]


def test_no_secret_shows_in_what_they_can_afford(game):
    before = on_paper(handout(game))
    game.share("Hush", 6, secret=True)
    game.add(Aspect(name="Blackmail", owner=game["Iris"].id, invokes=1, permits=True, secret=True))
    game.do(chart.save_cost, Cost(name="Orb", level=3, hidden=True))
    assert on_paper(handout(game)) == before
    assert "Orb" not in repr(handout(game).affordable(game["Iris"].id))
    assert "Hush" in repr(handout(game, for_gm=True).affordable(game["Iris"].id))
    game.amend(game.purse("Iris"), secret=True)
    assert on_paper(handout(game))[1][0] == ([], [])


def test_resources_over_time_leaves_out_a_secret_purchase(game):
    entry = game.buy("Iris", "Sword", 0)
    game.wait(40)

    def levels():
        return [(each.day, each.level) for each in handout(game).resources_over_time(game["Iris"].id)]

    assert (9, 2) in levels()
    game.do(notes.annotate, entry, "", "", True)
    assert 9 not in dict(levels())


def test_a_recap_is_a_summary(game):
    game.do(scene.new_session)
    game.do(scene.move_to, "Gem")
    game.buy("Iris", "Spear")
    game.buy("Iris", "Spear")
    game.reverse(game.buy("Iris", "Sword", 3))
    game.add(Belonging(name="Poison", owner=game["Karim"].id, secret=True))
    game.amend(game["Karim"], fate_points=1)
    game.do(rests.rest, [game["Iris"]], "long")
    game.wait(2)
    game.do(scene.move_to, "The Waste")
    game.do(scene.write, "The storm took a camel")
    game.plan("Market", 3)
    game.plan("Ambush", 1, secret=True)
    assert recap(handout(game), 2).split("\n\n") == [
        "## Test: game session 2",
        "*Month 1, day 10, year 1 to Month 1, day 12, year 1 · Gem → The Waste*",
        "**Month 1, day 12, year 1** · The Waste",
        "- The storm took a camel.",
        "### Gained and lost",
        "- **Iris** gained Spear ×2.\n- **Karim** lost 2 fate points.",
        "### Coming up",
        "- **Market** · Month 1, day 15, in 3 days\n",
    ]
    assert "Coming up" not in recap(handout(game), 1)
    assert "General Resource" not in recap(handout(game), 1)


def test_a_journey_is_headed_by_all_its_days(game):
    game.stock("Iris", "Water", 6)
    game.do(rows.use_daily, "Water", Daily())
    for days in (7, 1, 20):
        game.travel(days, 6)
    id = game["Iris"].id
    assert [day.date for each in handout(game).chronicle([id]) for day in each.days[id]][-3:] == [
        "Month 1, days 11 to 17, year 1",
        "Month 1, day 18, year 1",
        f"Month 1, day 19 to {game.campaign.calendar.label(game.campaign.today)}",
    ]


def fortunes(game, session):
    return [tuple(each) for each in handout(game).summary(session).fortunes]


def test_the_recap_knows_whose_was_what_has_gone_since(game):
    game.do(scene.new_session)
    water = game.stock(None, "Water", 4)
    game.throw(using.consume(game.campaign, water, game["Iris"]), [1])
    rope = game.add(Belonging(name="Rope", owner=game["Iris"].id))
    game.do(belongings.hand_over, rope, game["Karim"], 1)
    expected = [("Karim", ["Rope"], []), ("The party", ["3 dice of Water"], [])]
    assert fortunes(game, 2) == expected
    game.do(scene.new_session)
    game.do(rulings.remove, game.campaign.find(water.id))
    game.do(belongings.use_up, game.the(Belonging, "Rope"))
    assert fortunes(game, 2) == expected
    assert fortunes(game, 3) == [("Karim", [], ["Rope"]), ("The party", [], ["3 dice of Water"])]


def test_what_is_renamed_is_one_thing_in_the_recap(game):
    game.do(scene.new_session)
    ring = game.add(Belonging(name="Ring", owner=game["Iris"].id, quantity=3))
    game.amend(ring, name="Gold ring")
    game.do(belongings.use_up, ring)
    assert fortunes(game, 2) == [("Iris", ["Gold ring ×2"], [])]


def test_anothers_pile_stays_out_of_a_ledger_after_it_has_gone(game):
    hoard = game.share("Hoard", 5)
    game.buy("Karim", "Spear", route=Route(hoard.id), quantity=2)
    assert last(game, "Iris")[0][1] == ""
    game.do(belongings.use_up, game.the(Belonging, "Spear"), 2)
    assert last(game, "Iris")[0][1] == ""
    assert last(game, "Karim", 2)[0][1] == "Spear 0 → 2"


def test_the_recap_tells_of_lost_aspects_and_features_and_not_of_those_that_came_and_went(game):
    iris = game["Iris"].id
    old = [
        game.add(Aspect(name="Heir", owner=iris)),
        game.add(Feature(name="Firebolt", owner=iris)),
        game.add(Aspect(name="Cursed", owner=iris, secret=True)),
    ]
    game.do(scene.new_session)
    for each in (*old, game.add(Aspect(name="Drunk", owner=iris))):
        game.do(rulings.remove, each)
    assert fortunes(game, 2) == [("Iris", [], ["Heir", "Firebolt"])]
