import pytest

from gm_tool.errors import Refusal
from gm_tool.model.records import Aspect, Character, Stunt
from gm_tool.play import setup
from gm_tool.views.handout import Handout
from gm_tool.wealth import advantages, fate, sharing, stunts
from gm_tool.wealth.rolls import Invoke
from tests.game import Game, in_play, roll, told


@pytest.fixture
def table():
    game = Game()
    for name in ("Iris", "Karim", "Jasmine"):
        game.join(name, 3)
    return game


def aspect(game, name, who, **fields):
    return game.add(Aspect(name=name, owner=game[who].id, **{"invokes": 1, **fields}))


def lent(game, *invokes):
    options = fate.plain_challenge(game["Iris"].id).options(game.campaign, roll(0, *invokes))
    return [(each.lender, each.name, each.left) for each in options if each.lender]


def test_a_plain_roll_has_an_outcome_only_against_a_difficulty(table):
    iris, paid = table["Iris"].id, Invoke(None, paid=True)
    table.do(fate.settle, fate.plain_challenge(iris, 2, 3), roll(-1, paid))
    table.do(fate.settle, fate.plain_challenge(iris), roll(-1))
    table.do(fate.discard, fate.plain_challenge(iris), roll(4))
    assert [(row.text, row.notes) for row in table.rows("Iris")[-3:]] == [
        ("Rolled +3 against 3: tie", "Dice −1, +2, an aspect (a fate point) +2 = 3 against 3"),
        ("Rolled −1", "Dice −1 = −1"),
        ("Discarded a roll", ""),
    ]
    assert table["Iris"].fate_points == 2
    assert table.do(fate.settle, fate.plain_challenge(None, 1), roll(1)).name == "The GM rolled +2"


def test_those_present_and_on_the_same_side_can_lend_their_free_invokes(table):
    table.join("Boss", gms_own=True)
    debt = aspect(table, "Old Debt", "Karim", invokes=2)
    for name, who, invokes in (("Spent", "Karim", 0), ("Dread", "Boss", 1), ("Blessed", "Jasmine", 1)):
        aspect(table, name, who, invokes=invokes)
    table.share("Hoard", 3, invokes=1)
    table.amend(table.purse("Karim"), invokes=1)
    table.amend(table["Jasmine"], absent=True)
    assert lent(table) == [("Karim", "Old Debt", 2), ("Karim", "Resources", 1)]
    assert lent(table, Invoke(debt.id), Invoke(debt.id)) == [("Karim", "Resources", 1)]


def test_a_lent_invoke_shows_in_the_lenders_ledger_and_comes_back_with_a_reversal(table):
    debt = aspect(table, "Old Debt", "Karim", boost=True)
    before = in_play(table)
    entry = table.buy("Iris", "Sword", roll(0, Invoke(debt.id)))
    row = table.rows("Karim")[-1]
    assert row.text == "Iris bought Sword on a success"
    assert "Old Debt (lent by Karim) +2" in row.notes
    assert "Sword" not in repr(table.rows("Jasmine"))
    table.reverse(entry)
    assert in_play(table) == before
    table.do(advantages.invoke_elsewhere, table["Jasmine"].id, debt.id)
    assert table.rows("Karim")[-1].text == "Jasmine invoked Old Debt (lent by Karim) on another roll"


@pytest.mark.parametrize("boost", [False, True])
def test_a_secret_lender_is_someone_and_so_is_their_aspect(table, boost):
    debt = aspect(table, "Old Debt", "Karim", boost=boost)
    table.do(fate.settle, fate.plain_challenge(table["Iris"].id), roll(0, Invoke(debt.id)))
    table.amend(table["Karim"], secret=True)
    *_, last = Handout(table.campaign, table.journal).history(table["Iris"].id)
    assert (last.row.notes, last.row.change) == ("Dice 0, an aspect (lent by someone) +2 = 2", "")


def test_a_compel_earns_a_fate_point_and_refusing_one_costs_it(table):
    greedy = aspect(table, "Greedy", "Iris")
    table.do(fate.compel, table["Iris"], greedy)
    assert (table["Iris"].fate_points, told(table, "Iris")[-1]) == (4, "Accepted a compel on Greedy")
    table.amend(greedy, secret=True)
    assert told(table, "Iris")[-1] == "Accepted a compel"
    for _ in range(4):
        table.do(fate.compel, table["Iris"], refused=True)
    with pytest.raises(Refusal, match="no fate point"):
        table.do(fate.compel, table["Iris"], refused=True)


def test_a_stunt_in_the_gms_own_words_reaches_the_players_sheet(table):
    iris = table["Iris"].id
    with pytest.raises(Refusal, match="a name"):
        table.do(stunts.take_stunt, Stunt(owner=iris, kind="own"))
    table.do(stunts.take_stunt, Stunt(owner=iris, kind="own", title="Backstab", notes="Stealth attacks"))
    sections = Handout(table.campaign).sheet_of(iris).sections
    assert "Backstab; Stealth attacks" in [str(stat) for each in sections for stat in each.stats]
    with pytest.raises(Refusal, match="a name"):
        table.amend(table.the(Stunt, "Backstab"), title="")


def test_a_newcomer_is_offered_the_shared_purses(table):
    hoard, pair = table.share("Hoard", 3), table.share("Pair", 2, "group")
    table.amend(pair, members=pair.members[:2])
    table.share("Dust", 0, used_up=True)
    assert {each.name: usual for each, usual in sharing.on_offer(table.campaign).items()} == {
        "Hoard": True,
        "Pair": False,
    }
    entry = table.commit(sharing.admit(setup.add_character(table.campaign, Character(name="Tariq")), [hoard]))
    assert entry.name == "Tariq joined the campaign"
    assert [each.name for each in table.campaign.purses_of(table["Tariq"].id)] == ["Resources", "Hoard"]
    assert told(table, "Iris")[-1] == "Tariq took a share in Hoard"
