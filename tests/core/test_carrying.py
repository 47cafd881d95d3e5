"""A new campaign from an old one, and characters who are copied."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from gm_tool.calendar import PRESETS
from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.document import Document
from gm_tool.errors import Objection, Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import (
    KINDS,
    Aspect,
    Belonging,
    Character,
    Cost,
    Daily,
    Feature,
    LibraryFeature,
    LocalPrice,
    Penalty,
    Place,
    Plan,
    Purse,
    Reservoir,
    SecretName,
    Term,
    name_of,
)
from gm_tool.model.secrets import is_secret
from gm_tool.play import carrying, newcomers, whole_character
from gm_tool.play.belongings import hand_over
from gm_tool.points import library
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import decode, load
from gm_tool.views.handout import Handout
from gm_tool.views.players_copy import PlayersCopy
from tests.game import Game, the
from tests.random_play import ACTIONS, Player, check_invariants

FIXTURES = Path(__file__).parent.parent / "fixtures"


def sequel(source, *names):
    chosen = [the(source, Character, name).id for name in names]
    game = Game()
    game.campaign = newcomers.campaign_from(source, source.settings, chosen)
    check_invariants(game.campaign)
    return game


def seen(document, for_gm=False):
    handout = Handout(document.campaign, document.journal, for_gm=for_gm)
    sheets = [
        (sheet.name, [str(stat) for section in sheet.sections for stat in section.stats])
        for sheet in handout.sheets
    ]
    return sheets, [str(stat) for stat in handout.shared]


def played(seed):
    player = Player(demo(), Random(seed))
    for name in player.rng.choices(sorted(ACTIONS), k=400):
        player.play(name)
    return player.document


def test_every_kind_of_record_is_carried_over_or_left_behind():
    declared = Counter([*carrying.WORLD, *carrying.THEIRS, *carrying.LEFT_BEHIND])
    assert declared == Counter(KINDS.values()), "List each kind once in gm_tool/play/carrying.py"


@pytest.mark.parametrize("seed", [*range(6), "every-record", "random-play"])
def test_with_everyone_taken_along_both_sides_of_the_screen_see_what_they_saw(seed):
    old = played(seed) if isinstance(seed, int) else load(FIXTURES / "format-1" / f"{seed}.json")
    source = old.campaign
    new = Document(newcomers.campaign_from(source, source.settings, source.table(Character)))
    check_invariants(new.campaign)
    assert decode(b"".join(encoded(new)), "new", thorough=True).campaign == new.campaign
    # What is not carried over is tonight's.
    level = Draft(source)
    level.put(replace(source.scene, tension=0))
    for character in source.all(Character):
        level.put(replace(character, absent=False))
    old.commit(level)
    assert seen(new, for_gm=True) == seen(old, for_gm=True)
    # A penalty's cause may hold a name that was lost in secret, and the copy has no history to mend it by.
    causes = re.compile(r" \(cause: .*?\)" if source.table(SecretName) else "$^")
    assert causes.sub("", str(seen(new))) == causes.sub("", str(seen(old)))
    for kind in (*carrying.WORLD, *carrying.THEIRS):
        secrecy = [[is_secret(it, each.id) for each in it.all(kind)] for it in (source, new.campaign)]
        assert secrecy[0] == secrecy[1], kind


@pytest.mark.parametrize("seed", range(4))
def test_anyone_can_be_copied_anywhere_with_no_secret_lost(seed):
    source, game = played(seed).campaign, Game(calendar=list(PRESETS.values())[seed % len(PRESETS)])
    game.wait(17)
    for character in newcomers.cast_of(source):
        before = game.campaign
        game.do(newcomers.copy_in, source, character.id)
        check_invariants(game.campaign)
        old = carrying.with_what_is_theirs(source, [character.id], shared=False)
        new = carrying.with_what_is_theirs(game.campaign, [max(game.campaign.table(Character))], shared=False)
        assert [(type(it), is_secret(source, it.id)) for it in old] == [
            (type(it), is_secret(game.campaign, it.id)) for it in new
        ]
        game.undo()
        assert game.campaign == before
        game.redo()


def test_the_chosen_come_with_what_they_share_and_the_rest_stay(game):
    game.join("Odo", gm_notes="A spy")
    game.join("Boss", gms_own=True)
    game.share("Hoard", 4)
    game.add(Purse(name="Odo's stash", kind="group", members=(game["Odo"].id,), level=1))
    game.stock(None, "Fodder", 5)
    game.plan("Rent", 9, "Iris", "Odo")
    game.plan("Trial", 9, "Iris")
    game.wait(3)
    new = sequel(game.campaign, "Odo")
    assert [(each.name, each.gm_notes) for each in new.campaign.all(Character)] == [("Odo", "A spy")]
    assert [each.name for each in new.campaign.all(Purse)] == ["Resources", "Hoard", "Odo's stash"]
    assert new.the(Purse, "Hoard").members == (new["Odo"].id,)
    assert [(each.name, each.due - new.campaign.today) for each in new.campaign.all(Plan)] == [("Rent", 6)]
    assert (new.the(Reservoir, "Fodder").dice, new.campaign.today, len(new.journal)) == (
        5,
        game.campaign.today,
        0,
    )
    assert "Fodder" not in map(name_of, sequel(game.campaign, "Boss").campaign.records())


def test_the_world_comes_with_nobody_and_its_links_hold(game):
    draft = Draft(game.campaign)
    ives = draft.add(Place(name="Ives"))
    draft.add(LocalPrice(market=ives.id, line=game.the(Cost, "Horse").id, level=1))
    draft.add(Cost(name="Eel", level=0, market=ives.id))
    game.commit(draft)
    new = sequel(game.campaign)
    (price,) = new.campaign.all(LocalPrice)
    assert new.the(Place, "Ives").id != ives.id
    assert price.market == new.the(Cost, "Eel").market == new.the(Place, "Ives").id
    assert (price.line, new.campaign.active) == (new.the(Cost, "Horse").id, [])


@pytest.mark.parametrize("secret", [True, False])
def test_the_reason_for_a_penalty_is_as_secret_without_the_entry_behind_it(game, secret):
    game.buy("Iris", "Sword", 0, secret=secret, used_at_once=True)
    copied = Game()
    copied.do(newcomers.copy_in, game.campaign, game["Iris"].id)
    for new in (sequel(game.campaign, "Iris"), copied):
        (told,), (known,) = (it.all(Penalty) for it in (PlayersCopy(new.campaign).campaign, new.campaign))
        assert ("Sword" in known.reason, "Sword" in told.reason) == (True, not secret)


def test_a_name_lost_in_secret_does_not_come_back_in_a_reason(game):
    game.buy("Iris", "Sword", 0, secret=True)
    game.amend(game.the(Belonging, "Sword"), name="Stick")
    game.amend(game.the(Belonging, "Stick"), secret=False)
    assert "Sword" not in repr(seen(sequel(game.campaign, "Iris")))


def test_a_debt_stays_secret_when_its_secret_loan_stays_behind(game):
    loan = game.add(Aspect(name="Loan", owner=game.join("Odo").id, secret=True))
    game.plan("Repay", 9, "Iris", kind="debt", loan=loan.id)
    plan = sequel(game.campaign, "Iris").the(Plan, "Repay")
    assert (plan.secret, plan.loan) == (True, None)


def test_piles_that_were_one_are_still_revealed_together(game):
    pile = game.add(Belonging(name="Opium", owner=game["Iris"].id, quantity=4, secret=True))
    game.do(hand_over, pile, game.join("Odo"), 1)
    new = sequel(game.campaign, "Iris", "Odo")
    new.amend(new.the(Belonging, "Opium"), secret=False)
    assert [each.secret for each in new.campaign.all(Belonging)] == [False, False]


def test_a_copy_keeps_the_days_left_under_another_calendar(game):
    iris, horse = game["Iris"].id, game.the(Cost, "Horse")
    game.add(Penalty(purse=game.purse("Iris").id, kind="drop", until=game.campaign.today + 12))
    term = Term(ends=game.campaign.today + 5, lasts=7, level=2, line=horse.id)
    game.add(Belonging(name="Stabling", owner=iris, term=term))
    game.share("Hoard", 4, "group")
    other = Game(calendar=list(PRESETS.values())[1])
    other.amend(other.the(Cost, "Horse"), name="Pony")
    other.add(Cost(name="Horse", level=1))
    other.wait(400)
    other.do(newcomers.copy_in, game.campaign, iris)
    assert [each.until for each in other.campaign.all(Penalty)] == [412]
    assert other.the(Belonging, "Stabling").term == replace(term, ends=405, line=other.the(Cost, "Horse").id)


def test_a_duplicate_gets_a_number_and_no_share(game):
    game.join("Guard 2")
    game.share("Hoard", 4)
    cast = [game["Iris"], game["Iris"], game["Guard 2"]]
    entries = len(game.journal)
    game.do(newcomers.copy_all_in, game.campaign, cast)
    assert [each.name for each in game.campaign.active][-3:] == ["Iris 2", "Iris 3", "Guard 3"]
    assert (len(game.campaign.purses_of(game["Iris 2"].id)), len(game.journal)) == (1, entries + 1)
    assert newcomers.remarks_on_copying(game.campaign, game.campaign, [game["Iris"]]) == [
        "Iris is here already, so the copy is Iris 4.",
        "Left behind, being shared: Hoard.",
    ]
    with pytest.raises(Objection, match="called iris already"):
        game.do(newcomers.copy_in, game.campaign, game["Iris"].id, "iris")
    with pytest.raises(Refusal, match="Choose"):
        game.do(newcomers.copy_all_in, game.campaign, [])


def test_equal_features_merge_and_unlike_ones_stay_apart():
    old, new = Game(), Game()
    theirs = "Leap: 1 Stamina\nBolt: 2 Mana\nMana potion: restores 3 Mana\nTonic: restores 1 Drive"
    ours = "Leap: 1 Stamina\nBolt: 1 Mana\nMana potion: restores 1 Mana\nTonic: restores 1 Drive"
    old.do(whole_character.add_whole, Character(name="Iris"), {"Features": theirs})
    new.do(whole_character.add_whole, Character(name="Odo"), {"Features": ours})
    for _ in range(2):
        new.do(newcomers.copy_in, old.campaign, old["Iris"].id)
    shelved = sorted(each.name for each in new.campaign.all(LibraryFeature))
    assert shelved == ["Bolt", "Bolt", "Leap", "Mana potion", "Mana potion (2)", "Tonic"]
    potions = [library.potion_called(new.campaign, name) for name in new.owns(Belonging, "Iris 2")]
    assert [each.restores.items() for each in potions] == [[("mana", 3)], [("drive", 1)]]
    assert [each.cost.mana for each in new.campaign.owned(Feature, new["Iris"].id)] == [0, 2]


def test_a_newcomers_water_is_used_as_the_partys_is(game):
    game.stock("Iris", "Water", 3, daily=Daily(portions=2))
    game.do(whole_character.add_whole, Character(name="Odo"), {"Reservoirs": "water 4"})
    water = game.campaign.owned(Reservoir, game["Odo"].id)[-1]
    assert (water.name, water.daily) == ("Water", Daily(portions=2))


def test_an_enemy_stays_in_its_fight(game):
    wight = game.join("Wight 1", gms_own=True, enemy="Wight")
    assert wight not in newcomers.cast_of(game.campaign)
    with pytest.raises(Refusal, match="Add another Wight"):
        game.do(newcomers.copy_in, game.campaign, wight.id)
