"""Secrecy in both directions, against an oracle that goes by names and knows nothing of records.

Every thing gets a name of its own. No secret name may reach the players, and every other line must.
"""

import re
from contextlib import suppress
from dataclasses import replace as altered
from functools import partial
from itertools import count
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import (
    Amounts,
    Aspect,
    Belonging,
    Cost,
    Daily,
    EnemyTemplate,
    Feature,
    Goods,
    LibraryFeature,
    Loot,
    Place,
    Plan,
    Purse,
    Reservoir,
)
from gm_tool.play import belongings, loot, notes, rulings, scene, selling
from gm_tool.play.skip import Skip
from gm_tool.points import enemies, fight, library, paying, shelving
from gm_tool.reservoirs import rows, stocking, using
from gm_tool.views.handout import Handout
from gm_tool.views.price_sheet import price_sheet
from gm_tool.views.recap import recap
from gm_tool.views.screen.whole import Screen
from gm_tool.wealth import buying, fate, places
from gm_tool.wealth.basket import Basket, Pick
from gm_tool.wealth.bills import Bill
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.open_rolls import OpenRoll
from gm_tool.wealth.routes import Route
from tests.game import Game, on_paper
from tests.random_play import Player

THING = re.compile(r"T\d+T")
KINDS = (Belonging, Aspect, Reservoir, Feature, Purse, Plan)
NAMELESS = "upkeep roll"  # a discard does not name its purse, so this oracle cannot judge it
ON_THE_EDGE = re.compile(r"( from (?P<seller>\w+|the party)’s sale of|(?<=compel) on) (?P<thing>T\d+T)")
JOURNEY = re.compile(
    r"(?i)(used|dice for) [\d,]+ portions? of (?!.*, lost )|days? without|the party’s T\d+T lost"
)


def public_supplies(line, is_secret):
    """A journey's line loses its secret supplies, and keeps each number of the others."""
    line = re.sub(r"(T\d+T)(, ran out and went [\d,]+ days? without)", r"\1\2 \1", line)
    pieces = re.findall(r"([\d,]+) (?:portions? of|of|days? (without)) (?:the party’s )?(T\d+T)", line)
    pieces += [(count, "lost", name) for name, count in re.findall(r"party’s (T\d+T) lost ([\d,]+)", line)]
    return [piece for piece in pieces if not is_secret(piece[-1])]


class Table:
    def __init__(self):
        self.game, self._numbers = Game(), count()
        for name in ("Iris", "Karim", "Spy"):
            self.game.join(name)
        self.game.join("Boss", gms_own=True)
        self.family = {}  # each name's first name, for an item that became a reservoir
        self.comes_with = {}
        self.ticked, self.unseen = set(), {"Boss"}
        self.spys = set()  # plans that concern nobody else
        self.purchases, self.played = [], []

    def name(self, secret=False, family=None):
        name = f"T{next(self._numbers)}T"
        self.family[name] = self.family[family] if family else name
        if secret:
            self.tick(name, True)
        return name

    def tick(self, name, secret):
        (self.ticked.add if secret else self.ticked.discard)(self.family[name])

    def is_secret(self, name):
        if name in self.spys and "Spy" in self.unseen:
            return True
        return any(self.family[each] in self.ticked for each in (name, self.comes_with.get(name, name)))

    def thing(self, luck, *kinds):
        return luck.one(
            each for kind in kinds for each in self.game.campaign.all(kind) if THING.match(each.name)
        )

    def buy(self, luck):
        game, who, secret = self.game, luck.who().id, luck.chance(0.25)
        name, kept = self.name(secret), luck.chance(0.8)
        aspect = self.name() if kept and luck.chance(0.3) else ""
        self.comes_with[aspect] = name
        route = Route(luck.one(game.campaign.purses_of(who)).id)
        purchase = Purchase(
            who,
            Cost(name=name, level=2, lasts=luck.one([None, None, 2, "a month"])),
            route,
            aspect=aspect,
            quantity=3,
            used_at_once=not kept,
            secret=secret,
        )
        ending = buying.buy(game.campaign, purchase, luck.roll(purchase.spending_roll))
        self.purchases.append((game.settle(ending.draft, anyway=True), name))
        self.played.append(game.journal[-1])

    def buy_for_all(self, luck):
        """In a market, where what the GM keeps back has secret names too."""
        game, secret = self.game, luck.chance(0.4)
        place = Place(name=f"Town {len(game.journal)}", gm_notes=self.name(True))
        game.do(places.set_price, place, Cost(name=self.name(True), level=1, hidden=True))
        game.do(scene.move_to, place.name)
        cost = Cost(name=self.name(), level=0)
        wanted = [buying.usual_purchase(game.campaign, each.id, cost) for each in game.campaign.party]
        picks = [Pick(altered(each, secret=secret, used_at_once=True), each.route) for each in wanted]
        basket = Basket(game.campaign, picks)
        basket.roll_the_rest(luck.rng)
        self.tick(cost.name, secret)
        self.played.append(game.settle(basket.draft(), anyway=True))

    def hold_dice(self, luck):
        """A roll in hand is shown if, and only if, nothing that it rests on is secret."""
        game, who, secret = self.game, luck.who(), luck.chance(0.25)
        purse = luck.one(game.campaign.purses_of(who.id))
        purchase = Purchase(who.id, Cost(name=self.name(secret), level=2), Route(purse.id), secret=secret)
        held = OpenRoll(purchase, luck.roll(purchase.spending_roll), 0)
        shown = Screen(game.campaign, game.journal).in_hand(
            [partial(held.endings, game.campaign)], len(game.journal)
        )
        hidden = secret or who.name in self.unseen or (THING.match(purse.name) and self.is_secret(purse.name))
        assert len(shown) == (not hidden)
        assert not [name for name in THING.findall(repr(shown)) if self.is_secret(name)]
        assert not [name for name in self.unseen if name in repr(shown)]

    def give(self, luck):
        item = self.thing(luck, Belonging)
        self.played.append(
            self.game.do(belongings.hand_over, item, luck.taker(), luck.one([1, item.quantity]))
        )

    def use_up(self, luck):
        item = self.thing(luck, Belonging)
        self.played.append(self.game.do(belongings.use_up, item, luck.one([1, item.quantity])))

    def sell(self, luck):
        item, campaign = self.thing(luck, Belonging), self.game.campaign
        sale = selling.usual_sale(campaign, item, luck.one([1, item.quantity]), luck.who().id)
        self.played.append(self.game.do(selling.sell, sale, luck.one(selling.gains(campaign, sale))))

    def prepare_loot(self, luck):
        name, item, hoard = (self.name(secret=True) for _ in range(3))
        self.game.do(
            loot.prepare, Loot(name=name, items=(Goods(name=item, quantity=2),), hoard=hoard, dice=3)
        )

    def hand_out_loot(self, luck):
        it, campaign = luck.any(Loot), self.game.campaign
        self.game.commit(luck.throw(loot.hand_out(campaign, it, [luck.taker()], campaign.party)))
        for name in (it.items[0].name, it.hoard):
            self.tick(name, False)

    def roll_fate(self, luck):
        challenge = fate.plain_challenge(luck.who().id, 1, 2)
        self.played.append(self.game.do(fate.settle, challenge, luck.roll(challenge)))

    def compel(self, luck):
        aspect = self.thing(luck, Aspect)
        self.played.append(self.game.do(fate.compel, self.game.campaign.owner_of(aspect), aspect))

    def run_short(self, luck):
        item, secret = self.thing(luck, Belonging), luck.chance(0.3)
        name, shares = self.name(secret, item.name), [stocking.Share(item.owner, 3)]
        task = stocking.create(self.game.campaign, name, shares, secret=secret, replacing=item)
        self.played.append(self.game.commit(luck.throw(task)))

    def drink(self, luck):
        reservoir = self.thing(luck, Reservoir)
        if reservoir.owner in (self.game["Iris"].id, self.game["Karim"].id):
            self.game.commit(luck.throw(using.everyone_uses(self.game.campaign, reservoir.name)))

    def gain(self, luck):
        who, secret = luck.who().id, luck.chance(0.3)
        name, members = self.name(secret), tuple(each.id for each in self.game.campaign.party)
        self.game.add(
            luck.one(
                [
                    Aspect(name=name, owner=who, invokes=3, secret=secret),
                    Feature(name=name, owner=who, secret=secret),
                    Purse(name=name, kind="temporary", members=members, level=4, invokes=2, secret=secret),
                ]
            )
        )

    def use_feature(self, luck):
        self.played.append(self.game.do(paying.use_feature, self.thing(luck, Feature), on=luck.who()))

    def shelve(self, luck):
        """What nobody holds is the GM's alone."""
        feature = LibraryFeature(name=self.name(secret=True), description=self.name(secret=True))
        self.game.do(shelving.give, [feature], [])

    def teach(self, luck):
        potion = luck.chance()
        feature = LibraryFeature(name=self.name(), restores=Amounts(momentum=1), potion=potion)
        self.played.append(self.game.do(shelving.give, [feature], [luck.who()], 2))

    def edit_for_all(self, luck):
        old = library.terms_of(self.thing(luck, Feature))
        self.game.do(shelving.edit, old, replace(old, uses=old.uses + 1))

    def make_a_move(self, luck):
        moves = [move for each in fight.combatants(self.game.campaign) for move in each.moves]
        self.played.append(self.game.do(fight.make, luck.one(moves), luck.who(), anyway=True))

    def ambush(self, luck):
        if self.game.campaign.enemies:
            self.game.do(fight.make, luck.one(fight.group_moves(self.game.campaign)), luck.who())
            self.game.do(enemies.clear)
        else:
            stab = LibraryFeature(name=self.name(secret=True))
            template = EnemyTemplate(name=self.name(True), features=(stab,), gm_notes=self.name(True))
            self.game.do(enemies.save_and_add, template, 2)

    def pay(self, luck):
        sides = (self.game.general(luck.who().name) for _ in range(2))
        self.played.append(self.game.do(stocking.pay, 1, *sides))

    def wait(self, luck):
        skip = Skip(self.game.campaign, luck.one([2, 30]), luck.rng)
        while isinstance(skip.waiting, Bill) and luck.chance():
            skip.settle(partial(skip.waiting.postpone, days=3))
        skip.roll_all(luck.rng)
        self.game.commit(skip.discard() if luck.chance(0.1) else skip.draft)

    def supply(self, luck):
        secret, campaign = luck.chance(0.3), self.game.campaign
        name, owner = self.name(secret), luck.one([None, luck.one(campaign.party).id])
        self.game.add(Reservoir(name=name, owner=owner, dice=4, secret=secret))
        self.game.do(rows.use_daily, name, Daily(for_all=owner is None and luck.chance()))

    def plan(self, luck):
        secret, kind = luck.chance(0.4), luck.one(["reminder", "bill", "debt", "dice"])
        repeat = "never" if kind == "debt" else luck.one(["never", "monthly"])
        who = luck.one([[], ["Iris"], ["Iris", "Spy"], ["Spy"]])
        name = self.name(secret)
        if who == ["Spy"]:
            self.spys.add(name)
        self.game.plan(
            name, luck.one([1, 20]), *who, kind=kind, repeat=repeat, level=2, dice=1, secret=secret
        )

    def tick_a_thing(self, luck):
        thing = self.thing(luck, *KINDS)
        self.game.amend(thing, secret=not thing.secret)
        self.tick(thing.name, not thing.secret)

    def tick_a_purchase(self, luck):
        (entry, name), secret = luck.one(self.purchases), luck.chance()
        self.game.do(notes.annotate, entry, "", "", secret)
        self.tick(name, secret)

    def tick_the_spy(self, luck):
        self.game.amend(self.game["Spy"], secret="Spy" not in self.unseen)
        self.unseen ^= {"Spy"}

    def remove(self, luck):
        self.game.do(rulings.remove, self.thing(luck, *KINDS))

    def reverse(self, luck):
        self.game.reverse(luck.one(self.played[-6:]), anyway=True)

    def for_players(self, line):
        """What a line of the GM's should read as for the players, if anything."""
        if (edge := ON_THE_EDGE.search(line)) and (
            edge["seller"] in self.unseen or self.is_secret(edge["thing"])
        ):
            line = line.replace(edge[0], "")
        doer = line.removeprefix("Reversed: ").split()[0]
        restored, _, cause = line.partition(" by ")
        if restored.lower().endswith("was restored") and doer not in self.unseen:
            hidden = cause.split("’")[0] in self.unseen or any(map(self.is_secret, THING.findall(cause)))
            return restored + " (reversed)" * line.endswith(" (reversed)") if hidden else line
        if JOURNEY.search(line) and doer not in self.unseen:
            return public_supplies(line, self.is_secret)
        if (
            line.endswith((": made secret", ": revealed"))
            or NAMELESS in line
            or doer in self.unseen
            or any(map(self.is_secret, THING.findall(line)))
        ):
            return None
        if "came into" in line and "Spy" in self.unseen:
            return line.replace("Iris, Karim and Spy", "Iris and Karim")
        return re.sub("|".join(self.unseen), "someone", line)


PLAYS = [
    "buy",
    "buy_for_all",
    "hold_dice",
    "buy",
    "give",
    "give",
    "use_up",
    "sell",
    "sell",
    "prepare_loot",
    "hand_out_loot",
    "roll_fate",
    "compel",
    "run_short",
    "drink",
    "gain",
    "use_feature",
    "shelve",
    "teach",
    "edit_for_all",
    "make_a_move",
    "make_a_move",
    "ambush",
    "pay",
    "wait",
    "wait",
    "supply",
    "plan",
    "remove",
    "reverse",
    "tick_a_thing",
    "tick_a_thing",
    "tick_a_purchase",
    "tick_the_spy",
]


class Secrecy(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table = Table()

    @rule(seed=st.integers(0, 9999))
    def play(self, seed):
        luck = Player(self.table.game, Random(seed))
        for _ in range(6):
            with suppress(Refusal):
                getattr(self.table, luck.one(PLAYS))(luck)

    @invariant()
    def holds(self):
        table, game = self.table, self.table.game
        players, gm = (Handout(game.campaign, game.journal, for_gm=for_gm) for for_gm in (False, True))
        ledgers = {each.id: [told.row for told in players.history(each.id)] for each in players.sheets}
        months = [players.month(game.campaign.today + days) for days in (-30, 0, 30)]
        everything = repr(
            (months, players.sheets, players.shared, players.coming, ledgers, recap(players, 1))
        )
        everything += repr(on_paper(players))
        everything += repr([price_sheet(game.campaign, place) for place in game.campaign.all(Place)])
        screen = Screen(game.campaign, game.journal)
        everything += repr((screen.party, screen.lately, screen.coming, screen.thrown, screen.market))
        assert not [name for name in THING.findall(everything) if table.is_secret(name)]
        assert not [name for name in table.unseen if name in everything]

        assert {each.name for each in players.sheets} == {"Iris", "Karim", "Spy"} - table.unseen
        for sheet in players.sheets:
            wanted = (table.for_players(told.row.text) for told in gm.history(sheet.id))
            told = (row.text for row in ledgers[sheet.id] if NAMELESS not in row.text)
            told = [public_supplies(line, lambda _: False) if JOURNEY.search(line) else line for line in told]
            assert told == list(filter(None, wanted))
            held = {
                stat.title.split()[0] for section in gm.sheet_of(sheet.id).sections for stat in section.stats
            }
            public = {name for name in held if THING.match(name) and not table.is_secret(name)}
            assert public <= set(THING.findall(repr(sheet)))


TestSecrecy = Secrecy.TestCase
TestSecrecy.settings = settings(max_examples=40, stateful_step_count=12, phases=[Phase.generate])
