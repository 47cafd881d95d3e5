"""Plays a realistic six-character campaign through the real rules."""

import argparse
from pathlib import Path
from random import Random

from gm_tool.errors import Refusal
from gm_tool.model.records import THE_FOUR, Amounts, Aspect, Belonging, Cost, Feature, Purse, Reservoir, Stunt
from gm_tool.play import rulings, scene
from gm_tool.storage import files
from gm_tool.storage.format import encoded
from gm_tool.wealth import chart, stunts
from gm_tool.wealth.events import ChangedChart
from tests.game import Game
from tests.random_play import ACTIONS, Player

CAST = ["Iris", "Karim", "Jasmine", "Bożena", "Ruairí", "Mei"]
NEWCOMERS = ["Will", "Hope", "Mary Ann", "Mary", "Zoë O’Neil", "Ash King"]
PLACES = ["Port Ammar", "Bitter Wells", "The Drowned Tomb", "Cinder Pass"]
ENTRIES_A_SESSION = 45
# Out of about a hundred things that happen at a table.
HOW_OFTEN = {
    "use_feature": 22, "adjust_points": 16, "buy": 14, "consume": 10, "skip": 8, "everyone_uses": 5,
    "spend": 5, "rest": 5, "loot": 3, "pay": 3, "find_item": 2, "hand_over": 2, "create_advantage": 1,
}  # fmt: skip


def long_campaign(entries, seed=1, chart_items=0):
    game, rng = Game(gentle_upkeep=True), Random(seed)
    player = Player(game, rng)
    _gather(game, rng)
    if chart_items:
        game.do(chart.change_chart, ChangedChart("imported"), put=price_list(chart_items - 42, rng))
    while len(game.journal) < entries:
        if len(game.journal) >= game.campaign.scene.session * ENTRIES_A_SESSION:
            _between_sessions(game, rng)
            continue
        (name,) = rng.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))
        try:
            game.commit(player.buy(plain=True) if name == "buy" else ACTIONS[name](player))
        except Refusal:
            continue
    while len(game.journal) > entries:
        game.undo()
    return game


def crowded(seed):
    """12 characters, 100 features and a chart of 5,000 items."""
    game, rng = long_campaign(200, seed, 5000), Random(seed)
    for name in NEWCOMERS:
        game.add(Feature(name="Firebolt", owner=game.join(name).id, cost=Amounts(mana=1)))
        game.stock(name, "Water", 5)
    while len(game.campaign.table(Feature)) < 100:
        kind = rng.choice(["Fire", "Frost", "Mighty", "Shadow", "Iron", "Storm", "Second", "Healing"])
        name = f"{kind} {rng.choice(['Strike', 'Wall', 'Step', 'Word', 'Ward', 'Lance', 'Sight', 'Song'])}"
        game.add(Feature(name=name, owner=rng.choice(game.campaign.party).id, cost=Amounts(drive=1)))
    return game


def price_list(count, rng):
    syllables = ["ka", "mor", "el", "thi", "dun", "ra", "vos", "ith", "an", "bel", "or", "sun", "qua", "lem"]
    goods = [cost for cost in chart.standard_chart() if len(cost.name) < 16]
    costs = {}
    while len(costs) < count:
        kind = rng.choice(goods)
        name = f"{''.join(rng.choices(syllables, k=3)).title()} {kind.name.lower()}"
        costs[name] = Cost(
            name=name, level=rng.randint(0, 6), difficulty=rng.choice([0, 2, 4]), category=kind.category
        )
    return list(costs.values())


def _gather(game, rng):
    for name in CAST:
        who = game.join(name, wisdom=rng.randint(1, 4)).id
        game.do(
            stunts.take_stunt,
            rng.choice([Stunt(owner=who, kind="reserves"), Stunt(owner=who, kind="bargain", goods="Food")]),
        )
        game.stock(name, "Water", 5)
        for feature in ("Second Wind", "Firebolt", "Call In a Debt"):
            resource = rng.choice(THE_FOUR)
            game.add(
                Feature(
                    name=feature, owner=who, cost=Amounts(**{resource: 1}), raises=Amounts(**{resource: 3})
                )
            )
    game.stock(None, "Torch", 6)
    game.share("Tomb Hoard", 4)


def _between_sessions(game, rng):
    """The GM's housekeeping, without which packs would only fill and supplies only empty."""
    game.do(scene.new_session)
    game.do(scene.move_to, rng.choice(PLACES))
    for kind, most in ((Belonging, 60), (Aspect, 12)):
        for record in list(game.campaign.all(kind))[:-most]:
            game.do(rulings.remove, record, "Left behind")
    for reservoir in list(game.campaign.all(Reservoir)):
        if not 0 < reservoir.dice < 12:
            game.amend(reservoir, dice=rng.randint(3, 6))
    if game.the(Purse, "Tomb Hoard").used_up:
        game.amend(game.purse("Tomb Hoard"), level=4)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--entries", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chart-items", type=int, default=0)
    arguments = parser.parse_args()
    files.write(
        arguments.out, encoded(long_campaign(arguments.entries, arguments.seed, arguments.chart_items))
    )
