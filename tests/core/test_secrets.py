"""Whatever is called Hush must never reach the players, and must reach the GM."""

import pytest

from gm_tool.errors import Refusal
from gm_tool.exchange.exporting import ledger_rows
from gm_tool.model.records import Aspect, Belonging, Cost, Penalty, Reservoir
from gm_tool.play import belongings, rulings
from gm_tool.play.reversal import reverse
from gm_tool.reservoirs import stocking, using
from gm_tool.views.handout import Handout
from gm_tool.views.recap import recap
from gm_tool.wealth import buying, chart
from gm_tool.wealth.rolls import Invoke
from gm_tool.wealth.routes import Route
from tests.game import roll


def everything(game, for_gm=False):
    handout = Handout(game.campaign, game.journal, for_gm=for_gm)
    ledgers = ledger_rows(handout, handout.sheets)
    return repr((handout.sheets, handout.shared, handout.coming, ledgers, recap(handout, 1)))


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
    game.do(reverse, entry)
    game.do(rulings.annotate, entry, "", "", True)


def a_secret_purchase_reversed(game):
    on_the_chart(game)
    game.do(reverse, game.buy("Iris", "Hush", 0, secret=True))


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
    game.do(reverse, game.amend(ring, name="Gold ring", secret=False))


def a_secret_buyer_on_an_open_purse(game):
    on_the_chart(game)
    game.join("Spy", secret=True)
    game.decline("Spy", "Hush", 0, route=Route(game.share("Guild", 3, "group").id))


def a_penalty_whose_entry_is_ticked_secret(game):
    game.add(Penalty(purse=game.purse("Iris").id, kind="drop", until=99, reason="Hush"))
    game.do(rulings.annotate, game.journal[-1], "", "", True)


def hidden_after_changing_hands(game):
    on_the_chart(game)
    game.buy("Iris", "Hush", 0)
    game.do(belongings.hand_over, game.the(Belonging, "Hush"), game["Karim"], 1)
    game.amend(game.the(Belonging, "Hush"), secret=True)


def gm_notes(game):
    game.amend(game["Iris"], gm_notes="Hush")
    game.do(rulings.annotate, game.buy("Iris", "Horse"), "", "Hush", False)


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
    assert all(words in everything(game) for words in ("Paid 1 die", "Bought Horse", "Gave away Horse"))
    game.add(Aspect(name="Quiet", owner=game["Iris"].id, invokes=1, secret=True))
    game.buy("Iris", "Sword", roll(0, Invoke(game.the(Aspect, "Quiet").id)))
    assert "Bought Sword on a success" in everything(game)


def test_asking_for_a_secret_character_by_name_is_refused(game):
    game.join("Hush", secret=True)
    with pytest.raises(Refusal, match="secret"):
        Handout(game.campaign).called("hush")


def test_a_recap_is_markdown_in_which_names_stay_text(game):
    game.add(Belonging(name="*Star* <b>@all", owner=game["Iris"].id))
    text = recap(Handout(game.campaign, game.journal), 1)
    assert text.startswith("## Test: game session 1\n\n**Month 1, day 1, year 1**\n")
    assert r"\*Star\* \<b\>\@all" in text
