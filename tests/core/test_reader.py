"""The reader never guesses, and says why."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tool.model.command import Answer, Commands
from gm_tool.model.phrasing import WHO, alone
from gm_tool.model.records import Amounts, Character, Cost, Feature, Reservoir, Settings
from gm_tool.play.setup import new_campaign
from gm_tool.quick.grammar import commands_for
from gm_tool.quick.manual import brought_up_to_date
from gm_tool.quick.reader import LONGEST_LINE, Reader
from gm_tool.wealth.chart import save_cost
from tests.awkward import awkward_table
from tests.core.test_phrases import ACTS, AWKWARD
from tests.game import the
from tests.typing_in import READER, acts, each_line, in_a_fight, moves, numbers, played, table

NO_ACT = {
    "a sign or word is left over": """iris water * 2 | iris water 1.5 | iris water 1,000 | iris water +-1
        | -3 days | 3 days ago | day 10 | iris almost drinks water | iris drinks water for 3 days
        | bob drinks water | iris gives bob 1 water | iris drinks karim's water | iris water -1 food -1
        | iris paints a horse""",
    "it is denied": """iris doesn't drink water | don't spend 2 tension | tension -2 not really
        | iris finds nothing""",
    "free text hides something": """tension -2 and iris rests | tension -2 twice | tension -2 3
        | tension +1 per round | jasmine mana +1 limt | iris water -1 karim
        | iris spends 2 mana for jasmne | go to karim | go to sleep | jasmine spends 2 mana on firebolt
        | jasmine fireball on the guard with firebolt | iris finds karim | go to Abalone and drink water
        | all water +3 food""",
    "it is a question": """iris drinks water? | did iris drink water | should jasmine cast fireball
        | has iris cast firebolt | have iris and karim drunk water | tension -2? | karim's water
        | iris fate +1 ?!""",
    "it is no place": "we are in trouble | place a bet | Go to Abalone And Rest | we move to day 5",
    "it did not happen": "iris was going to buy a horse | tension -2 oops",
    "it is passive": "iris is paid 2 water | iris was healed | iris has got 2 water",
    "no number is given": "iris buys spears | iris gives karim the spears | iris loses half her spears",
    "it has several readings": "jasmine mana 2 | tension 3 | jas fireb | karim rests | iris buys a boat",
    "it is another word": """reset | iris resources +1 | iris fireball | karim firebolt | iris hears karim
        | buy""",
    "it cannot be done": """jasmine fireball x0 | jasmine fireball x999 | all water 999999 | tension -9
        | +0 days | iris gives karim 4 spears | ash king momentum +1 | iris spends 2 tension
        | iris firebolt with tension""",
}


def words_of(campaign, line):
    return [reading.words for reading in READER.read(campaign, line).found]


@pytest.mark.parametrize(("line", "because"), each_line(NO_ACT))
def test_nothing_is_done(line, because):
    for selected in (None, the(table(), Character, "Iris").id):
        assert not acts(table(), line, selected), because


@pytest.mark.parametrize(
    "line", ["will hope drink water", "will hope heal", "will rest", "mar water", "karin water", "mary heal"]
)
def test_awkward_names_are_not_guessed_at(line):
    assert not acts(AWKWARD, line)


def test_a_word_that_is_known_is_no_typo_for_another():
    game = awkward_table()
    game.join("Horst")
    assert [acts(game.campaign, f"{who} fate +1") for who in ("horsr", "horse")] == [True, False]


def test_where_too_many_fit_to_weigh_them_all_none_is_taken():
    game = awkward_table()
    for letter in "abcdefgh":
        game.join(f"Sa{letter}")
    for name in ("Will", "Saa", "Sah"):
        game.add(Feature(name="Zap", owner=game[name].id))
    assert not acts(game.campaign, "will and sa zap")

    lamps = [Cost(name=f"Lamp oil {number}", level=0) for number in range(18)]
    lamps += [Cost(name=f"{kind} lamp", level=0) for kind in ("Tin", "Very old brass")]
    for cost in (*lamps, Cost(name="Lamp wick", level=0)):
        game.do(save_cost, cost)
    assert not READER.read(game.campaign, "will buys a lamp").meant.action.outright


def test_what_restores_is_used_on_nobody_unknown():
    game = awkward_table()
    game.add(Feature(name="Tonic", owner=game["Will"].id, restores=Amounts(mana=1)))
    assert [acts(game.campaign, f"will uses tonic on {who}") for who in ("hope", "a rat")] == [True, False]


def test_the_partys_own_reservoir_is_not_everyones():
    game = awkward_table()
    game.stock(None, "Water", 2)
    assert moves(game.campaign, "party water +1") == "party Water +1"
    assert "party" not in moves(game.campaign, "all water +1")


def test_several_readings_are_listed():
    readings = READER.read(table(), "firebolt")
    assert (readings.meant, words_of(table(), "firebolt")) == (
        None,
        ["Iris uses Firebolt", "Jasmine uses Firebolt"],
    )
    assert words_of(table(), "jasmine mana 2") == ["Jasmine mana +2", "Jasmine mana -2", "Jasmine mana = 2"]


def test_an_exact_name_brings_no_other_offers():
    assert words_of(table(), "iris buys a horse") == ["Iris buys Horse"]
    assert words_of(table(), "iris buys a boat")[:3] == [
        f"Iris buys {each}" for each in ("Small boat", "Large boat", "Ship or boat")
    ]
    assert "Fine horse" in words_of(table(), "horse")


def test_anothers_feature_is_refused_by_name():
    assert READER.read(table(), "iris fireball").meant.effect == "Iris has no Fireball."


@pytest.mark.parametrize(
    ("line", "name"),
    [("hope buy rope", "Rope"), ("hope buys a lantern", "Lantern"), ("hope buys a pole", "Pole")],
)
def test_what_is_not_on_the_chart_is_priced_rather_than_mistaken(line, name):
    cost = READER.read(AWKWARD, line).meant.action.cost
    assert (cost.name, cost.id) == (name, 0)


def test_a_guess_is_completed_to_words_that_are_sure():
    (words,) = words_of(table(), "tension -2 two ambushes")
    assert played(table(), words).journal[0].note == "two ambushes"


def test_a_line_with_no_reading_is_explained():
    readings = READER.read(table(), "iris water * 2")
    assert (readings.trouble, readings.nearest) == (
        "Understood “iris water”, but not “* 2”.",
        "Iris uses Water",
    )
    assert READER.read(table(), "iris gives a spear").nearest == "Iris gives Spear to NAME"
    assert READER.read(table(), "bob drinks water").trouble == "Understood “drinks water”, but not “bob”."


@pytest.mark.parametrize("others", [(), ("Arrows",)])
def test_a_supply_that_is_not_counted_points_to_create_reservoir(game, others):
    for name in others:
        game.add(Reservoir(name=name, owner=game["Iris"].id, dice=3))
    lines = """water daily | lamp oil 2 a day | iris drinks water | all food +3 | share ale
        | will the water last 7 days | how much water does iris have"""
    for line in lines.split("|"):
        assert "Create reservoir" in READER.read(game.campaign, line).trouble, line
    assert "Create reservoir" in READER.read(new_campaign(Settings(name="Empty")), "water daily").trouble


@pytest.mark.parametrize(
    "line", ["iris dances", "iris daily", "remind daily", "refill mana to 5", "iris drinks water?"]
)
def test_other_trouble_is_not_put_down_to_a_supply(line):
    trouble = READER.read(table(), line).trouble
    assert trouble
    assert "reservoir" not in trouble


def test_a_line_past_the_limit_is_refused_whole():
    assert acts(table(), "note ".ljust(LONGEST_LINE, "a"))
    assert str(LONGEST_LINE) in READER.read(table(), "note ".ljust(LONGEST_LINE + 1, "a")).trouble


def test_only_the_systems_in_use_are_understood():
    game = awkward_table()
    game.configure(systems=("points",))
    lines = ("will water", "will buys a horse", "will second wind")
    assert [acts(game.campaign, line) for line in lines] == [False, False, True]


def test_with_no_campaign_costs_are_looked_up_and_nothing_else():
    assert READER.read(None, "how much is a horse").meant.effect == "Level 2, difficulty 4"
    assert not acts(None, "+3 days")
    assert not acts(None, "water daily")


def test_names_follow_the_campaign_as_it_changes():
    game = awkward_table()
    assert acts(game.campaign, "will water")
    game.amend(game["Will"], name="Bill")
    game.amend(game.the(Cost, "Robe"), hidden=True)
    assert (acts(game.campaign, "will water"), words_of(game.campaign, "robe")) == (False, [])


def test_a_command_is_typeable_once_it_is_declared():
    commands = Commands()

    @commands.question("Greet", f"greet~ {WHO} [warmly]")
    def _(said):
        return Answer(f"Hello, {alone(said).name}")

    assert Reader(commands).read(table(), "ok, greeting karm warmly!").meant.effect == "Hello, Karim"


def test_the_examples_of_an_empty_bar_come_from_the_campaign():
    assert "Will uses Second Wind" in [each.words for each in READER.invitations(AWKWARD)]


@pytest.mark.parametrize("command", commands_for(table()), ids=lambda command: command.name)
def test_every_command_is_reached_by_its_examples(command):
    campaign = table() if command.applies(table()) and command.name != "Add enemies" else in_a_fight()
    meant = [READER.read(campaign, example).meant for example in command.examples]
    assert meant
    assert all(each and each.command is command and each.action for each in meant)


def test_the_manual_is_up_to_date():
    page = (Path(__file__).parents[2] / "docs" / "phrases.md").read_text(encoding="utf-8")
    assert page == brought_up_to_date(page), "Run: python -m gm_tool.quick.manual docs/phrases.md"


LINES = [line for line, _ in each_line(ACTS)]
WORDS = sorted({word for line in LINES for word in line.split()})


@settings(deadline=None, max_examples=300)
@given(st.sampled_from(LINES), st.sampled_from(["not", "never", "*", "17", "?", "%", "unless"]), st.data())
def test_a_word_that_matters_is_never_dropped(line, word, data):
    words = line.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    before, after = (READER.read(table(), each).meant for each in (line, " ".join(words)))
    assert not (acts(table(), " ".join(words)) and (word != "17" or after.words == before.words))


@settings(deadline=None, max_examples=300)
@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_line_is_read_or_explained_and_changes_nothing(line):
    before = numbers(table())
    readings = READER.read(table(), line)
    assert bool(readings.found) != bool(readings.trouble)
    assert numbers(table()) == before
