from functools import partial
from random import Random

import pytest

from gm_tool import limits
from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.model.records import Belonging, Daily, DaysWithout
from gm_tool.play.passing import PassTime
from gm_tool.play.skip import Skip
from gm_tool.reservoirs import rows, stocking, using
from gm_tool.reservoirs.daily import needs, row_of
from gm_tool.reservoirs.dice import KEPT, LOST
from gm_tool.reservoirs.journey import DaysDice, RanDry
from gm_tool.reservoirs.party_forecast import PartyForecast
from gm_tool.reservoirs.typed_dice import typed_portion
from gm_tool.views.handout import Handout
from tests.game import Faces, Game, told
from tests.random_play import Player

KEEP, LOSE = 6, 1


@pytest.fixture
def desert():
    game = Game()
    for name, dice in (("Iris", 4), ("Karim", 3), ("Jasmine", 5)):
        game.join(name)
        game.stock(name, "Water", dice)
    game.do(rows.use_daily, "water", Daily())
    return game


def held(game, name="Water"):
    return [each.dice for each in row_of(game.campaign, name)]


def without(game):
    campaign = game.campaign
    return {
        campaign.character(each.owner).name if each.owner else None: each.days
        for each in campaign.all(DaysWithout)
    }


def lines(game, who, entry):
    return [event for event in entry.events if game[who].id in event.who]


def test_a_crossing_is_one_step_and_one_line_in_each_ledger_with_its_dice(desert):
    for name in ("Iris", "Karim", "Jasmine"):
        desert.stock(name, "Food", 6)
    desert.do(rows.use_daily, "Food", Daily())
    desert.plan("An oasis", 5, "Jasmine", halts=False)
    before = desert.campaign
    entry = desert.travel(12, 2, 5, 5, 4, 4, 4, KEEP)
    assert (held(desert), held(desert, "Food")) == ([3, 3, 5], [6, 6, 6])
    assert [len(lines(desert, who, entry)) for who in ("Iris", "Karim")] == [1, 1]
    row = desert.rows("Iris")[-1]
    assert (row.text, row.dice, row.change) == (
        "Used 12 portions of Water and 12 of Food",
        "11 of 12; 12 of 12",
        "Water 4 → 3",
    )
    assert row.notes.startswith("Water: 2 6 6 6 6 6 6 6 6 6 6 6; Food: 4 6 6")
    desert.undo()
    assert desert.campaign == before


def test_it_halts_on_the_day_when_someone_runs_dry_and_then_counts_the_days_without(desert):
    skip = Skip(desert.campaign, 10, Faces([LOSE]))
    assert (skip.days_gone, skip.waiting.describe(desert.campaign)) == (3, "Karim has run out of Water")
    skip.roll_all(skip.rng)
    entry = desert.commit(skip.draft)
    assert without(desert) == {"Iris": 6, "Karim": 7, "Jasmine": 5}
    assert desert.rows("Karim")[-1].text == "Used 3 portions of Water, ran out and went 7 days without"
    assert "Iris, Karim and Jasmine ran out of Water" in entry.name
    assert "7 days without" in repr(Handout(desert.campaign).sheet_of(desert["Karim"].id))
    assert Skip(desert.campaign, 5, Faces([LOSE])).waiting is None
    desert.do(stocking.refill, row_of(desert.campaign, "Water")[1], 2)
    desert.travel(1, KEEP)
    assert without(desert) == {"Iris": 7, "Jasmine": 6}


def test_stopping_at_a_halt_still_settles_that_day(desert):
    desert.plan("Dawn raid", 3)
    skip = Skip(desert.campaign, 10, Faces([LOSE]))
    skip.stop_here()
    assert skip.waiting.describe(desert.campaign) == "Dawn raid"
    skip.go_on(skip.rng)
    desert.commit(skip.draft)
    assert (desert.campaign.today, held(desert)) == (3, [1, 0, 2])


def test_sharing_out_at_a_halt(desert):
    skip = Skip(desert.campaign, 4, Faces([LOSE] * 9 + [KEEP]))
    assert skip.waiting.shareable() == ["Water"]
    skip.settle(skip.waiting.share_out)
    desert.commit(skip.draft)
    assert (held(desert), without(desert)) == ([1, 1, 1], {})


def test_their_own_and_then_the_partys(desert):
    desert.stock(None, "Water", 2)
    skip = Skip(desert.campaign, 9, Faces([LOSE]))
    # Karim drinks from the party's on the fourth day, and Iris takes the last of it on the fifth.
    assert isinstance(skip.waiting, RanDry)
    assert (skip.days_gone, [each.who for each in skip.waiting.needs]) == (5, ["Iris", "Karim", "Jasmine"])
    skip.stop_here()
    desert.commit(skip.draft)
    assert (held(desert), without(desert)) == ([0, 0, 0, 0], {"Karim": 1})


def test_one_line_each_when_all_drink_the_partys(game):
    game.stock(None, "Water", 30)
    game.do(rows.use_daily, "Water", Daily())
    entry = game.travel(3, LOSE)
    assert [len(lines(game, each.name, entry)) for each in game.campaign.party] == [1] * len(
        game.campaign.party
    )
    assert f"lost {30 - held(game)[0]} dice to everyone together" in game.rows("Iris")[-1].notes


@pytest.mark.parametrize(
    ("daily", "left"),
    [
        (Daily(), 22),
        (Daily(for_all=True), 43),
        (Daily(portions=2, for_all=True), 36),
        (Daily(every=3), 42),
        (Daily(paused=True), 50),
    ],
)
def test_how_often(desert, daily, left):
    desert.join("Tariq")
    desert.join("Moussa", absent=True)
    desert.join("Djinn", gms_own=True)
    desert.travel(1, KEEP)
    desert.stock(None, "Fodder", 50)
    desert.do(rows.use_daily, "Fodder", daily)
    desert.travel(7, LOSE)
    assert held(desert, "Fodder") == [left]


def test_nothing_is_used_when_provided_for_or_with_reservoirs_off(desert):
    desert.travel(4, LOSE)
    desert.travel(9, LOSE, provided=True)
    assert (held(desert), without(desert)) == ([0, 0, 1], {})
    desert.configure(systems=("wealth",))
    assert desert.travel(9, LOSE).name == "9 days passed; it is now Month 1, day 23, year 1"
    assert held(desert) == [0, 0, 1]


def test_the_house_rule_rerolls_a_portion_for_those_with_wisdom(desert):
    desert.configure(portion_rerolls=True)
    desert.amend(desert["Karim"], wisdom=0)
    desert.travel(1, 1, 5, 2, 3, 3)
    assert (held(desert), desert.rows("Iris")[-1].dice) == ([4, 2, 4], "1→5")


def test_what_is_used_once_for_all_is_rolled_by_the_wisest_and_missed_for_all_its_days(desert):
    desert.configure(portion_rerolls=True)
    desert.amend(desert["Iris"], wisdom=0)
    desert.do(rows.pause, "Water")
    desert.stock(None, "Fodder", 1)
    desert.do(rows.use_daily, "Fodder", Daily(every=3, for_all=True))
    desert.travel(12, LOSE, KEEP, LOSE)
    assert (desert.rows("Iris")[-1].dice, without(desert)) == ("1→6 1→1", {None: 6})


def test_a_secret_store_does_not_hide_going_without_the_partys(desert):
    desert.amend(row_of(desert.campaign, "Water")[1], secret=True)
    desert.stock(None, "Water", 0)
    desert.travel(5, LOSE)
    handout, karim = Handout(desert.campaign, desert.journal), desert["Karim"].id
    assert list(handout.history(karim))[-1].row.text == "Went 2 days without Water"
    assert "2 days without" in repr(handout.sheet_of(karim))


def test_real_dice_are_asked_for_day_by_day_and_never_rolled_again(desert):
    skip = Skip(desert.campaign, 3)
    day = skip.waiting
    assert isinstance(day, DaysDice)
    day.enter(day.turns[0], kept=True)
    day.enter(day.turns[1], kept=False)
    skip.go_on(Faces([LOSE]))
    assert (skip.days_gone, [tag.text for tag in skip.standing()[0].tags]) == (
        1,
        ["Iris 4", "Karim 2", "Jasmine 4"],
    )
    skip.stop_here()
    desert.commit(skip.draft)
    assert (desert.campaign.today, [desert.rows(who)[-1].dice for who in ("Iris", "Karim", "Jasmine")]) == (
        1,
        ["kept", "lost", "1"],
    )


def test_a_skip_that_is_called_off_logs_its_dice_and_spends_none(desert):
    assert not Skip(desert.campaign, 9).discard().events
    desert.commit(Skip(desert.campaign, 9, Faces([LOSE])).discard())
    row = desert.rows("Iris")[-1]
    assert (row.text, row.dice) == ("Discarded the dice for 3 portions of Water; no time passed", "1 1 1")
    assert (desert.campaign.today, held(desert)) == (0, [4, 3, 5])


def test_one_characters_part_is_reversed_alone(desert):
    entry = desert.travel(5, LOSE)
    desert.reverse(entry, only=entry.events.index(lines(desert, "Karim", entry)[0]))
    assert (held(desert), without(desert), desert.campaign.today) == ([0, 3, 0], {"Iris": 1}, 5)


def test_a_supply_made_secret_later_drops_out_of_the_line(desert):
    wine = desert.stock("Iris", "Wine", 1)
    desert.do(rows.use_daily, "Wine", Daily())
    desert.travel(2, KEEP, KEEP, KEEP, LOSE, KEEP)
    desert.amend(wine, secret=True)

    def iris_reads():
        return [told.row for told in Handout(desert.campaign, desert.journal).history(desert["Iris"].id)]

    assert (iris_reads()[-1].text, iris_reads()[-1].dice, iris_reads()[-1].change) == (
        "Used 2 portions of Water",
        "6 6",
        "",
    )
    desert.amend(row_of(desert.campaign, "Water")[0], secret=True)
    assert not [row for row in iris_reads() if "Water" in repr(row) or "Wine" in repr(row) or not row.text]
    assert "without" not in repr(Handout(desert.campaign).sheets)


@pytest.mark.parametrize("seed", range(25))
def test_one_long_skip_and_many_short_ones_agree(desert, seed):
    player = Player(desert, Random(seed))
    for name in [
        "create_reservoir",
        "use_daily",
        "plan",
        "add_by_hand",
        "hand_dice_over",
        "buy",
        "take_stunt",
    ] * 5:
        player.play(name)
    if seed % 2:
        desert.configure(portion_rerolls=True)

    def fields(record):
        """Entries take ids too, so those of new records differ."""
        return [getattr(record, each) for each in record.__struct_fields__ if each not in ("id", "causes")]

    def after(lengths):
        document, rng = Document(desert.campaign), Random(seed)
        for days in lengths:
            skip = Skip(document.campaign, days, rng)
            skip.roll_all(rng)
            document.commit(skip.draft)
        return sorted(repr((type(record), fields(record))) for record in document.campaign.records())

    assert after([70]) == after([1] * 70) == after([3, 29, 8, 30])


def test_the_longest_skip_is_small_or_refused_before_any_die(desert):
    with pytest.raises(Refusal, match="100,000 daily portions"):
        PassTime(desert.campaign, limits.SKIP_DAYS).preview()
    desert.travel(limits.SKIP_DAYS, provided=True)
    desert.travel(30_000, LOSE)
    assert max(map(len, desert.journal.lines[-2:])) < 3_000


def test_with_nobody_to_ask_a_halt_is_refused_unless_it_is_the_last_day(desert):
    with pytest.raises(Refusal, match="Karim has run out of Water"):
        PassTime(desert.campaign, 4).finish(Faces([LOSE]))
    desert.plan("The well", 3)
    assert "The well" in desert.commit(PassTime(desert.campaign, 3).finish(Faces([LOSE]))).name


def test_a_new_reservoir_is_used_like_the_rest_of_its_row(desert):
    desert.join("Tariq")
    desert.do(rows.hand_over, row_of(desert.campaign, "Water")[2], desert["Tariq"].id, 2)
    desert.travel(1, LOSE)
    assert held(desert) == [3, 2, 2, 1]


def test_whole_row_actions_leave_out_the_absent_and_a_secret_store(desert):
    desert.join("Tariq", absent=True)
    desert.join("Moussa")
    desert.stock("Tariq", "Water", 1)
    desert.stock("Moussa", "Water", 9, secret=True)
    desert.amend(row_of(desert.campaign, "Water")[2], dice=6)
    desert.do(rows.share_out, "Water")
    assert held(desert) == [4, 4, 5, 1, 9]
    desert.do(rows.refill_to, rows.at_hand(desert.campaign, "Water"), 6)
    desert.do(rows.all_lose_a_die, "Water")
    assert held(desert) == [5, 5, 5, 1, 8]
    entry = desert.do(rows.stop_counting, "Water")
    assert held(desert) == []
    desert.reverse(entry)
    assert sorted(held(desert)) == [1, 5, 5, 5, 8]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (partial(rows.use_daily, name="Water", daily=Daily(portions=21)), "1 to 20 portions"),
        (partial(rows.use_daily, name="Water", daily=Daily(for_all=True)), "party has no Water"),
        (partial(rows.use_daily, name="General Resource", daily=Daily()), "never used daily"),
        (partial(rows.stop_counting, name="General Resource"), "cannot be removed"),
        (partial(rows.share_out, name="General Resource"), "as evenly as it can be"),
        (partial(rows.share_out, name="Wine"), "Nobody in the party has Wine"),
    ],
)
def test_refusals(desert, rule, words):
    with pytest.raises(Refusal, match=words):
        rule(desert.campaign)


def test_what_dice_are_spent_on_can_be_kept(desert):
    task = using.spend(desert.campaign, desert.general("Iris"), desert["Iris"], 1, "A guide’s map", keep=True)
    assert (
        desert.throw(task, [KEEP]).name
        == "Iris spent General Resource on A guide’s map at Risk 1, lost nothing"
    )
    assert desert.owns(Belonging, "Iris") == ["A guide’s map"]


def test_whoever_left_the_partys_alone_still_has_one_line_which_tells_its_loss(desert):
    desert.join("Tariq")
    desert.join("Hope")
    desert.join("Moussa", absent=True)
    desert.stock(None, "Water", 9, daily=Daily())
    entry = desert.travel(2, LOSE)
    assert [len(lines(desert, each.name, entry)) for each in desert.campaign.party] == [1] * 6
    assert [desert.rows(who)[-1].text for who in ("Iris", "Tariq", "Moussa")] == [
        "Used 2 portions of Water; the party’s Water lost 4 dice",
        "Used 2 portions of the party’s Water",
        "The party’s Water lost 4 dice",
    ]
    desert.reverse(entry, only=entry.events.index(lines(desert, "Iris", entry)[0]))
    assert (held(desert), desert.rows("Iris")[-1].text) == (
        [4, 1, 3, 5],
        "Reversed: Iris used 2 portions of Water",
    )
    desert.amend(row_of(desert.campaign, "Water")[1], secret=True)
    assert told(desert, "Karim")[-1] == "The party’s Water lost 4 dice"
    desert.amend(row_of(desert.campaign, "Water")[3], secret=True)
    assert not [text for who in ("Jasmine", "Moussa") for text in told(desert, who) if "party’s" in text]


def test_with_nothing_left_the_headline_does_not_count_dice(desert):
    desert.travel(5, LOSE)
    assert desert.travel(2, LOSE).name.endswith("Iris, Karim and Jasmine went without Water")


@pytest.mark.parametrize(
    ("text", "portion"),
    [
        ("5", (5,)),
        ("2 5", (2, 5)),
        ("2, lost", (2, LOST)),
        ("l k", (LOST, KEPT)),
        ("Lost", (LOST,)),
        ("k", (KEPT,)),
    ],
)
def test_a_portion_is_typed_with_its_reroll(desert, text, portion):
    desert.configure(portion_rerolls=True)
    assert typed_portion(needs(desert.campaign)[0].pool, text) == portion


@pytest.mark.parametrize(
    ("text", "words"),
    [("2", "1 die to re-roll"), ("5 2", "no dice to re-roll"), ("x", "not a result"), (",", "Type the")],
)
def test_a_portion_that_cannot_be_read(desert, text, words):
    desert.configure(portion_rerolls=True)
    with pytest.raises(Refusal, match=words):
        typed_portion(needs(desert.campaign)[0].pool, text)


def test_the_partys_wages_are_one_line_in_each_ledger(desert):
    desert.plan("Wages", 1, kind="dice", dice=2)
    entry = desert.travel(1, provided=True)
    assert [[event.sentence for event in lines(desert, who, entry)] for who in ("Iris", "Karim")] == [
        [f"{who} was paid 2 dice into General Resource: Wages"] for who in ("Iris", "Karim")
    ]


def test_the_headline_tells_once_of_someone_who_ran_out_before_a_payment(desert):
    desert.plan("A spring", 5, kind="dice", dice=9, reservoir=row_of(desert.campaign, "Water")[0].id)
    name = desert.travel(7, LOSE).name
    assert ("Iris, Karim and Jasmine ran out of Water" in name, "went without" in name) == (True, False)


def test_a_forecast_asks_for_no_dice_where_the_partys_are_plenty(desert):
    desert.stock(None, "Water", 999, daily=Daily())
    forecast = PartyForecast.of(desert.campaign, "Water", 365)
    assert forecast.advice == "The party’s alone would see everyone through 9 times in 10."
    assert all(1 - 1e-12 < chance < 1 for chance in (forecast.everyone, *forecast.each.values()))
