"""Whatever is called Hush must never reach the players, and must reach the GM."""

import json
import re
from pathlib import Path

import pytest

from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.errors import Refusal
from gm_tool.exchange.exporting import ledger_rows
from gm_tool.model.records import SYSTEMS, Amounts, Aspect, Belonging, Cost, Feature, Penalty, Reservoir
from gm_tool.play import belongings, notes, rulings, scene
from gm_tool.play.reversal import reverse
from gm_tool.points import paying
from gm_tool.reservoirs import stocking, using
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import decode, load
from gm_tool.views.handout import Handout
from gm_tool.views.recap import recap
from gm_tool.wealth import buying, chart
from gm_tool.wealth.rolls import Invoke
from gm_tool.wealth.routes import Route
from tests.game import on_paper, roll


def everything(game, for_gm=False):
    handout = Handout(game.campaign, game.journal, for_gm=for_gm)
    ledgers = ledger_rows(handout, handout.sheets)
    return repr(
        (handout.sheets, handout.shared, handout.coming, ledgers, recap(handout, 1), on_paper(handout))
    )


def on_the_chart(game):
    game.do(chart.save_cost, Cost(name="Hush", level=3))


def a_secret_purchase_on_a_failure(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0, secret=True, used_at_once=True)


def a_purchase_whose_goods_are_hidden_later(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0, aspect="Hush money")
    game.amend(game.the(Belonging, "Hush"), secret=True)


def hidden_and_then_removed(game):
    a_purchase_whose_goods_are_hidden_later(game)
    game.do(rulings.remove, game.the(Belonging, "Hush"))


def an_entry_ticked_secret_and_reversed(game):
    on_the_chart(game)
    entry = game.decline("Iris", "Hush", 0)
    game.reverse(entry)
    game.do(notes.annotate, entry, "", "", True)


def a_secret_purchase_reversed(game):
    on_the_chart(game)
    game.reverse(game.buy("Iris", "Hush", 0, secret=True))


def a_secret_roll_discarded(game):
    on_the_chart(game)
    game.do(buying.discard, game.purchase("Iris", "Hush", secret=True), roll(0))


def a_secret_aspect_invoked(game):
    aspect = game.add(Aspect(name="Hush", owner=game["Iris"].id, invokes=1, secret=True))
    game.buy("Iris", "Sword", roll(0, Invoke(aspect.id)))


def a_secret_purse(game):
    purse = game.share("Hush", 3, secret=True)
    game.buy("Karim", "Sword", +1, route=Route(purse.id))
    game.until(2, 15, 0, 0)


def a_secret_member(game):
    game.join("Hush", secret=True)
    game.share("Hoard", 5)
    game.until(2, 1, 0, 0, +3)
    game.throw(stocking.treasure_chest(game.campaign, 3, game.campaign.present), [6, 6, 6])


def the_gms_character(game):
    game.join("Hush", gms_own=True)
    game.do(stocking.pay, 1, game.general("Iris"), game.general("Hush"), "Paid Hush off")
    game.buy("Iris", "Horse")
    game.do(belongings.hand_over, game.the(Belonging, "Horse"), game["Hush"], 1)


def a_secret_reservoir(game):
    game.stock("Iris", "Hush", 2, secret=True)
    game.throw(using.everyone_uses(game.campaign, "Hush"), [1])


def renamed_as_it_is_revealed(game):
    game.stock("Iris", "Hush", 2, secret=True)
    game.amend(game.the(Reservoir, "Hush"), name="Water", secret=False)


def revealed_under_another_name_and_reversed(game):
    ring = game.add(Belonging(name="Hush", owner=game["Iris"].id, secret=True))
    game.reverse(game.amend(ring, name="Gold ring", secret=False))


def a_secret_buyer_on_an_open_purse(game):
    on_the_chart(game)
    game.join("Spy", secret=True)
    game.decline("Spy", "Hush", 0, route=Route(game.share("Guild", 3, "group").id))


def a_penalty_whose_entry_is_ticked_secret(game):
    game.add(Penalty(purse=game.purse("Iris").id, kind="drop", until=99, reason="Hush"))
    game.do(notes.annotate, game.journal[-1], "", "", True)


def hidden_after_changing_hands(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0)
    game.do(belongings.hand_over, game.the(Belonging, "Hush"), game["Karim"], 1)
    game.amend(game.the(Belonging, "Hush"), secret=True)


def bought_and_then_run_short_in_secret(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0)
    share, item = stocking.Share(game["Iris"].id, 1), game.the(Belonging, "Hush")
    game.throw(stocking.create(game.campaign, "Dust", [share], secret=True, replacing=item), [6])


def a_pile_split_and_then_ticked(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", +4, quantity=3)
    game.do(belongings.hand_over, game.the(Belonging, "Hush"), game["Karim"], 1)
    game.amend(game.campaign.owned(Belonging, game["Karim"].id)[0], secret=True)


def a_purchase_ticked_afterwards(game):
    on_the_chart(game)
    game.do(notes.annotate, game.buy("Iris", "Hush", 0, aspect="Hush money"), "", "", True)


def a_feature_used_on_the_gms_character(game):
    bolt = game.add(Feature(name="Bolt", owner=game["Iris"].id))
    game.do(paying.use_feature, bolt, on=game.join("Hush", gms_own=True), note="Hush is hurt")


def a_secret_journal_line_and_a_sessions_notes(game):
    game.do(scene.write, "Hush follows them", secret=True)
    game.do(scene.new_session, (), replace(scene.next_session(game.campaign), gm_notes="Hush strikes"))


def split_in_secret_and_revealed_under_another_name(game):
    pile = game.add(Belonging(name="Hush", owner=game["Iris"].id, quantity=2, secret=True))
    game.do(belongings.hand_over, pile, game["Karim"], 1)
    his = game.campaign.owned(Belonging, game["Karim"].id)[0]
    game.amend(his, name="Old sword")
    game.amend(his, secret=False)


def renamed_in_secret_and_put_back(game):
    ring = game.add(Belonging(name="Plain ring", owner=game["Iris"].id))
    game.reverse(game.amend(ring, name="Hush", secret=True))
    game.amend(ring, secret=False)


def the_aspect_of_something_used_up_ticked_later(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", +4, used_at_once=True, aspect="Bribed")
    game.amend(game.the(Aspect, "Bribed"), secret=True)


def a_journal_line_for_two_who_are_ticked_later(game):
    spies = [game.join(name) for name in ("Ana", "Odo")]
    game.do(scene.write, "Hush", [each.id for each in spies])
    for each in spies:
        game.amend(each, secret=True)


def deleted_from_the_file_by_hand(game):
    ring = game.add(Belonging(name="Hush", owner=game["Iris"].id, secret=True))
    contents = json.loads(b"".join(encoded(game)))
    contents["records"] = [each for each in contents["records"] if each["id"] != ring.id]
    game.replace(decode(json.dumps(contents).encode(), "edited.json"))


def gm_notes(game):
    game.amend(game["Iris"], gm_notes="Hush")
    game.do(notes.annotate, game.buy("Iris", "Horse"), "", "Hush", False)


@pytest.mark.parametrize(
    "play",
    [
        a_secret_purchase_on_a_failure,
        a_purchase_whose_goods_are_hidden_later,
        hidden_and_then_removed,
        an_entry_ticked_secret_and_reversed,
        a_secret_purchase_reversed,
        a_secret_roll_discarded,
        a_secret_aspect_invoked,
        a_secret_purse,
        a_secret_member,
        the_gms_character,
        a_secret_reservoir,
        renamed_as_it_is_revealed,
        revealed_under_another_name_and_reversed,
        a_secret_buyer_on_an_open_purse,
        a_penalty_whose_entry_is_ticked_secret,
        hidden_after_changing_hands,
        bought_and_then_run_short_in_secret,
        a_pile_split_and_then_ticked,
        a_purchase_ticked_afterwards,
        a_feature_used_on_the_gms_character,
        a_secret_journal_line_and_a_sessions_notes,
        split_in_secret_and_revealed_under_another_name,
        renamed_in_secret_and_put_back,
        the_aspect_of_something_used_up_ticked_later,
        a_journal_line_for_two_who_are_ticked_later,
        deleted_from_the_file_by_hand,
        gm_notes,
    ],
)
def test_nothing_secret_reaches_the_players(game, play):
    play(game)
    assert "Hush" in everything(game, for_gm=True)
    assert "Hush" not in everything(game)


def test_a_secret_hides_no_more_than_itself(game):
    the_gms_character(game)
    game.do(rulings.remove, game.the(Belonging, "Horse"))
    assert all(
        words in everything(game)
        for words in ("Paid 1 die to someone", "Bought Horse", "Gave Horse to someone")
    )
    game.add(Aspect(name="Quiet", owner=game["Iris"].id, invokes=1, secret=True))
    game.buy("Iris", "Sword", roll(0, Invoke(game.the(Aspect, "Quiet").id)))
    assert "Bought Sword on a success" in everything(game)


def test_invokes_on_a_secret_purses_purchase_are_secret_with_it(game):
    loan = game.add(Aspect(name="Loan", owner=game["Iris"].id, invokes=1))
    game.buy("Iris", "Sword", roll(0, Invoke(loan.id)), route=Route(game.share("Hush", 3, secret=True).id))
    assert ["Loan +2" in everything(game, for_gm) for for_gm in (True, False)] == [True, False]


def test_using_up_a_public_horse_with_a_secret_aspect_is_public(game):
    game.buy("Iris", "Horse", aspect="Hush")
    game.amend(game.the(Aspect, "Hush"), secret=True)
    game.do(belongings.use_up, game.the(Belonging, "Horse"))
    assert ("Used up Horse" in everything(game), "Hush" in everything(game)) == (True, False)


def test_revealing_brings_the_history_back_under_the_name_that_is_revealed(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0, secret=True, quantity=2)
    game.amend(game.the(Belonging, "Hush"), name="Gold ring", secret=False)
    told = everything(game)
    assert ("Bought Gold ring ×2" in told, "cause: Gold ring" in told, "Hush" in told) == (True, True, False)


def test_a_reversed_gift_no_longer_ties_two_piles(game):
    for who in ("Iris", "Karim"):
        game.buy(who, "Spear")
    hers = game.the(Belonging, "Spear")
    game.reverse(game.do(belongings.hand_over, hers, game["Karim"], 1))
    game.amend(hers, secret=True)
    assert not game.campaign.owned(Belonging, game["Karim"].id)[0].secret


def test_a_pile_that_was_split_under_format_1_is_still_one_thing(game):
    game.replace(load(Path(__file__).parents[1] / "fixtures" / "format-1" / "gifts.json"))
    assert "Bought Poleaxe" in everything(game)
    game.amend(game.campaign.owned(Belonging, game["Karim"].id)[-1], secret=True)
    assert "Poleaxe" not in everything(game)


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("wealth", "Resources|[Ff]ate point|invoke|Hoard|[Uu]pkeep|Bought|Stunt|Bargain"),
        ("reservoirs", "General|(?<!ent )(?<!ing )Water|Wisdom|\\bdie\\b|dice of|Lock picks"),
        ("points", "Mana|Momentum|Stamina|Tension|Firebolt|\\brest\\b"),
    ],
)
def test_a_system_that_is_off_shows_nowhere(game, system, words):
    game.replace(demo())
    staff = game.add(Belonging(name="Staff", owner=game["Jasmine"].id))
    game.add(Feature(name="Firebolt II", owner=staff.owner, item=staff.id, raises=Amounts(mana=3)))
    game.add(Aspect(name="Gnarled", owner=staff.owner, item=staff.id, invokes=1))
    used = game.do(belongings.use_up, staff)

    def shown():
        return everything(game, for_gm=True) + str(reverse(game.campaign, game.journal, used).effects)

    assert re.search(words, shown())
    game.configure(systems=tuple(each for each in SYSTEMS if each != system))
    assert not re.findall(words, shown())


def test_asking_for_a_secret_character_by_name_is_refused(game):
    game.join("Hush", secret=True)
    with pytest.raises(Refusal, match="secret"):
        Handout(game.campaign).called("hush")


def test_a_recap_is_markdown_in_which_names_stay_text(game):
    game.add(Belonging(name="*Star* <b>@all", owner=game["Iris"].id))
    text = recap(Handout(game.campaign, game.journal), 1)
    assert text.startswith("## Test: game session 1\n\n")
    assert r"\*Star\* \<b\>\@all" in text
