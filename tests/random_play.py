"""Every action of the three systems, with random terms. Each returns a draft, or raises a Refusal."""

from dataclasses import replace as altered
from functools import partial
from typing import get_args

from gm_tool.calendar import PRESETS
from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.errors import Refusal
from gm_tool.model.checks import problems
from gm_tool.model.draft import together
from gm_tool.model.records import (
    RESOURCES,
    SYSTEMS,
    Amounts,
    Aspect,
    Belonging,
    Character,
    Cost,
    Daily,
    DaysWithout,
    EnemyTemplate,
    Feature,
    Goods,
    LibraryFeature,
    Loot,
    Penalty,
    Place,
    Plan,
    Purse,
    Repeat,
    Reservoir,
    Stunt,
)
from gm_tool.play import (
    belongings,
    loot,
    newcomers,
    notes,
    planning,
    reversal,
    rulings,
    scene,
    selling,
    setup,
    whole_character,
)
from gm_tool.play.skip import Skip
from gm_tool.points import enemies, fight, library, paying, potions, rests, shelving
from gm_tool.reservoirs import rows, stocking, using
from gm_tool.reservoirs.journey import DaysDice, RanDry
from gm_tool.wealth import advantages, buying, chart, fate, lasting, loans, pack, places, sharing, stunts
from gm_tool.wealth.basket import Basket
from gm_tool.wealth.bills import Bill, ways_to_pay
from gm_tool.wealth.debts import debt_for
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.rolls import Challenge, Roll, adjust_fate_points
from gm_tool.wealth.routes import loan_routes, open_routes
from gm_tool.wealth.upkeep import Upkeep

NAMES = ["Water", "Torch", "Rope", "<b>D&D</b>", "Żółć", "刀", 'a "b"/c', "שלום", "🎲"]
ACTIONS = {}
ELSEWHERE = demo().campaign


def action(function):
    ACTIONS[function.__name__] = function
    return function


class Player:
    def __init__(self, document, rng):
        self.document, self.rng = document, rng

    @property
    def campaign(self):
        return self.document.campaign

    def one(self, things):
        things = list(things)
        if not things:
            raise Refusal("There is nothing to choose from.")
        return self.rng.choice(things)

    def any(self, kind):
        return self.one(self.campaign.all(kind))

    def who(self):
        return self.one(self.campaign.active)

    def taker(self):
        return None if self.chance(0.3) else self.who()

    def chance(self, share=0.5):
        return self.rng.random() < share

    def amounts(self):
        return Amounts(**{self.one(RESOURCES): self.rng.randint(0, 3)})

    def roll(self, challenge, campaign=None):
        roll = Roll(FateDice.rolled(self.rng))
        while (options := challenge.options(campaign or self.campaign, roll)) and self.chance(0.35):
            reroll = FateDice.rolled(self.rng) if self.chance(0.3) else None
            roll = roll.invoking(altered(self.one(options).invoke, reroll=reroll))
        return roll

    def throw(self, task):
        return task.settle(task.roll(self.rng))

    def play(self, name, anyway=True):
        """Returns the entry, or None when the action was refused and nothing changed."""
        before, length = self.campaign, len(self.document.journal)
        try:
            draft = ACTIONS[name](self)
            return self.document.commit(draft, draft.objections if anyway else ())
        except Refusal:
            assert (self.campaign is before, len(self.document.journal)) == (True, length)
            return None

    def newcomer(self):
        if len(newcomers.cast_of(self.campaign)) >= 10:
            raise Refusal("Enough.")
        return Character(name=self.one(NAMES), gms_own=self.chance(0.15), secret=self.chance(0.15))

    def with_shares(self, draft):
        return sharing.admit(draft, [each for each in sharing.on_offer(self.campaign) if self.chance()])

    @action
    def join(self):
        return self.with_shares(setup.add_character(self.campaign, self.newcomer()))

    @action
    def join_whole(self):
        boxes = [box for box in whole_character.boxes_of(self.campaign) if self.chance()]
        typed = {box.title: box.example + " (secret)" * (box.secrets and self.chance()) for box in boxes}
        return self.with_shares(whole_character.add_whole(self.campaign, self.newcomer(), typed))

    @action
    def copy_in(self):
        source = self.one([self.campaign, ELSEWHERE])
        character = self.one(newcomers.cast_of(source))
        return newcomers.copy_in(self.campaign, source, character.id, self.newcomer().name)

    @action
    def retire(self):
        return rulings.amend(
            self.campaign, replace(self.any(Character), retired=self.chance(0.3), dead=self.chance(0.1))
        )

    @action
    def mark_absent(self):
        return scene.mark_absent(self.campaign, self.who(), self.chance(0.3))

    @action
    def travel(self):
        return scene.move_to(self.campaign, self.one(NAMES))

    @action
    def new_session(self):
        return scene.new_session(self.campaign)

    @action
    def change_settings(self):
        calendar, today = self.one(PRESETS.values()), self.campaign.today
        switches = ("gentle_upkeep", "wisdom_rerolls", "portion_rerolls", "stories_start_full")
        settings = replace(
            self.campaign.settings,
            calendar=calendar.starting(self.campaign.calendar.nearest(today, calendar), today),
            systems=tuple(system for system in SYSTEMS if self.chance(0.9)),
            success_on=self.rng.randint(2, 7),
            **{switch: self.chance() for switch in switches},
        )
        return setup.change_settings(self.campaign, settings)

    @action
    def skip(self):
        rng = self.rng if self.chance(0.8) else None
        skip = Skip(self.campaign, self.one([1, 1, 1, 2, 7, 40]), rng, provided=self.chance(0.1))
        return self.walk(skip)

    def walk(self, skip):
        while halt := skip.waiting:
            if self.chance(0.02):
                return skip.discard()
            if self.chance(0.05):
                skip.stop_here()
            else:
                skip.settle(self.way_through(halt, skip.draft.campaign))
        return skip.discard() if self.chance(0.03) else skip.draft

    def way_through(self, halt, campaign):
        match halt:
            case Upkeep():
                roll = self.roll(halt.challenge, campaign)
                return halt.waive if self.chance(0.1) else partial(halt.settle, roll=roll)
            case Bill():
                halt.purchase = self.one(ways_to_pay(campaign, halt.plan))
                if challenge := halt.purchase.challenge(campaign):
                    halt.roll = self.roll(challenge, campaign)
                ways = [halt.pay, halt.pay, halt.waive, halt.end, partial(halt.postpone, days=9)]
                return self.one(ways + [halt.decline] * bool(challenge))
            case RanDry() if self.chance():
                return halt.share_out
            case DaysDice():
                for turn in halt.turns[::2]:
                    halt.enter(turn, self.chance())
        return partial(halt.settle_by_itself, rng=self.rng)

    @action
    def plan(self):
        kind, repeat = self.one(planning.kinds_in_use(self.campaign)), self.one(get_args(Repeat))
        plan = Plan(
            name=self.one(NAMES),
            kind=kind,
            due=self.campaign.today + self.rng.randint(1, 12),
            members=tuple(each.id for each in self.campaign.active if self.chance(0.3)),
            repeat="never" if kind == "debt" else repeat,
            every=self.rng.randint(3, 20),
            last_day=self.one([None, self.campaign.today + 60]),
            halts=self.chance(),
            secret=self.chance(0.2),
            level=self.rng.randint(0, 4),
        )
        if kind == "dice":
            plan = replace(plan, dice=self.one([-2, 3]), reservoir=self.one([None, self.any(Reservoir).id]))
        if kind == "debt" and self.chance():
            plan = debt_for(self.campaign, self.any(Aspect), plan.level)
        return planning.save(self.campaign, plan)

    @action
    def change_plan(self):
        plan = self.any(Plan)
        if self.chance(0.3):
            return rulings.remove(self.campaign, plan)
        return planning.save(self.campaign, replace(plan, due=plan.due + 2, secret=self.chance(0.3)))

    @action
    def bring_on_early(self):
        return self.walk(Skip.early(self.campaign, self.any(Plan)))

    @action
    def use_daily(self):
        name = self.any(Reservoir).name
        if self.chance(0.2):
            return rows.pause(self.campaign, name, self.chance())
        daily = Daily(portions=self.one([1, 1, 2]), every=self.one([1, 1, 3]), for_all=self.chance(0.2))
        return rows.use_daily(self.campaign, name, None if self.chance(0.1) else daily)

    @action
    def whole_row(self):
        name = self.any(Reservoir).name
        if self.chance(0.3):
            return rows.refill_to(self.campaign, rows.at_hand(self.campaign, name), self.rng.randint(1, 8))
        return self.one([rows.share_out, rows.share_out, rows.all_lose_a_die, rows.stop_counting])(
            self.campaign, name
        )

    @action
    def hand_dice_over(self):
        return rows.hand_over(self.campaign, self.any(Reservoir), self.one([None, self.who().id]), 1)

    @action
    def buy(self, plain=False):
        purchase = buying.usual_purchase(self.campaign, self.who().id, self.any(Cost))
        purchase = altered(purchase, bulk=self.chance(0.1), used_at_once=self.chance(0.6))
        if not plain:
            purchase = altered(purchase, aspect=self.one(["", "", "Keen"]), secret=self.chance(0.1))
        routes = open_routes(self.campaign, purchase.buyer, purchase.level)
        purchase = altered(purchase, route=self.one(routes or [purchase.route]))
        if (challenge := purchase.challenge(self.campaign)) is None:
            return buying.buy(self.campaign, purchase).draft
        if self.chance(0.03):
            return buying.discard(self.campaign, purchase, self.roll(challenge))
        return self.one([buying.buy, buying.decline])(self.campaign, purchase, self.roll(challenge)).draft

    @action
    def buy_on_a_loan(self):
        who = self.who().id
        purchase = buying.usual_purchase(self.campaign, who, self.any(Cost))
        purchase = purchase.haggled(self.campaign.personal_purse(who).level + 1, self.rng.randint(0, 2))
        purchase = altered(
            purchase,
            route=self.one(loan_routes(self.campaign, who, purchase.level)),
            secret=self.chance(0.2),
            ruled=self.one([None, None, *Outcome]),
        )
        roll, credit = self.roll(purchase.spending_roll), loans.Credit(self.one(NAMES), self.chance())
        return loans.settle(self.campaign, purchase, roll, credit, bought=self.chance(0.8)).draft

    @action
    def buy_a_basket(self):
        costs, secret = [self.any(Cost) for _ in range(self.rng.randint(1, 2))], self.chance(0.1)
        wanted = (
            buying.usual_purchase(self.campaign, each.id, cost)
            for each in self.campaign.present
            for cost in costs
        )
        basket = Basket.of(self.campaign, [altered(each, secret=secret) for each in wanted])
        while waiting := basket.at("to roll"):
            pick = self.one(waiting)
            pick.roll, pick.walks_away = (
                self.roll(pick.purchase.spending_roll, basket.left_for(pick)),
                self.chance(0.3),
            )
            basket.rehearse()
        return basket.discard(self.campaign) if self.chance(0.05) else basket.draft()

    @action
    def buy_what_lasts(self):
        if (offers := lasting.offers(self.campaign)) and self.chance():
            return lasting.let_go(self.campaign, self.one(offers))
        cost = Cost(name=self.one(NAMES[:2]), level=0, lasts=self.one([1, 3, "a month"]))
        return buying.buy(self.campaign, buying.usual_purchase(self.campaign, self.who().id, cost)).draft

    @action
    def edit_places(self):
        place = self.one([*self.campaign.all(Place), Place(name=self.one(NAMES))])
        if place.id and self.chance(0.1):
            return places.remove_place(self.campaign, place)
        if self.chance(0.2):
            return places.save_place(self.campaign, replace(place, name=self.one(NAMES), gm_notes="Psst"))
        cost = self.one([self.any(Cost), Cost(name=self.one(NAMES), level=1)])
        cost = replace(cost, level=self.rng.randint(0, 6))
        return places.set_price(self.campaign, place, cost, lacking=bool(cost.id) and self.chance(0.3))

    @action
    def create_advantage(self):
        who = self.who().id
        new = Aspect(name="Loan", owner=who, permits=True)
        aspect = self.one([new, *self.campaign.owned(Aspect, who), *self.campaign.purses_of(who)])
        advantage = advantages.Advantage(aspect, Challenge(who, 2, 2))
        return advantages.create_advantage(self.campaign, advantage, self.roll(advantage.challenge)).draft

    @action
    def invoke_elsewhere(self):
        aspect = self.any(Aspect)
        return advantages.invoke_elsewhere(self.campaign, self.who().id, aspect.id)

    @action
    def fate_points(self):
        return adjust_fate_points(self.campaign, self.who(), self.one([-1, 1]))

    @action
    def take_stunt(self):
        who = self.who().id
        if self.chance(0.3):
            return stunts.raise_resources(self.campaign, who, self.rng.randint(0, 1))
        return stunts.take_stunt(
            self.campaign,
            self.one(
                [
                    Stunt(owner=who, kind="reserves"),
                    Stunt(owner=who, kind="bargain", goods="Food"),
                    Stunt(owner=who, kind="own", title=self.one(NAMES), notes="+2"),
                ]
            ),
        )

    @action
    def mark_reserves(self):
        stunt = self.one(stunts.stunts_of(self.campaign, self.who().id, "reserves"))
        return stunts.set_reserves_spent(self.campaign, stunt, self.chance())

    @action
    def edit_chart(self):
        if self.chance(0.02):
            return pack.add_pack(self.campaign)
        if self.chance(0.1):
            return chart.reset_chart(self.campaign)
        if self.chance():
            return chart.save_cost(self.campaign, Cost(name=self.one(NAMES), level=self.rng.randint(0, 6)))
        return self.one([chart.remove_cost, lambda c, cost: chart.hide_cost(c, cost, True)])(
            self.campaign, self.any(Cost)
        )

    @action
    def create_reservoir(self):
        shares = [stocking.Share(self.one([None, self.who().id]), self.rng.randint(0, 6))]
        return self.throw(stocking.create(self.campaign, self.one(NAMES), shares, outright=self.chance()))

    @action
    def run_short(self):
        item = self.any(Belonging)
        return self.throw(
            stocking.create(self.campaign, item.name, [stocking.Share(item.owner, 3)], replacing=item)
        )

    @action
    def spend(self):
        who = self.who()
        return self.throw(
            using.spend(self.campaign, self.campaign.general_resource(who.id), who, self.rng.randint(1, 4))
        )

    @action
    def find_item(self):
        return self.throw(
            using.find_item(self.campaign, Belonging(name=self.one(NAMES[:3]), owner=self.who().id), 1)
        )

    @action
    def consume(self):
        reservoir = self.any(Reservoir)
        user = self.one(using.may_roll(self.campaign, reservoir))
        return self.throw(using.consume(self.campaign, reservoir, user, self.one([1, 1, 1, 3])))

    @action
    def everyone_uses(self):
        return self.throw(using.everyone_uses(self.campaign, self.one(NAMES[:2])))

    @action
    def pay(self):
        sides = (self.one([None, self.any(Reservoir)]) for _ in range(2))
        return stocking.pay(self.campaign, self.rng.randint(1, 4), *sides)

    @action
    def loot(self):
        if self.chance():
            return self.throw(
                stocking.treasure_chest(self.campaign, self.rng.randint(2, 8), self.campaign.present)
            )
        who = self.who()
        return self.throw(
            stocking.notable_enemy(self.campaign, 3, who, [Belonging(name="Dagger", owner=who.id)])
        )

    @action
    def use_feature(self):
        return paying.use_feature(self.campaign, self.any(Feature), self.one([0, 0, 1]))

    def definition(self):
        if self.chance(0.4):
            return LibraryFeature(name=self.one(NAMES), restores=self.amounts(), potion=True)
        amounts = {field: self.amounts() for field in ("cost", "raises", "restores")}
        return LibraryFeature(name=self.one(NAMES), uses=self.rng.randint(0, 2), **amounts)

    @action
    def give_features(self):
        definition = self.one([self.definition(), *library.features(self.campaign)[:1]])
        takers = [each for each in self.campaign.active + self.campaign.enemies if self.chance(0.4)]
        return shelving.give(self.campaign, [definition], takers, self.rng.randint(1, 3))

    @action
    def edit_the_library(self):
        old = self.one(library.features(self.campaign))
        if self.chance(0.3):
            return shelving.remove(self.campaign, old)
        return shelving.edit(self.campaign, old, self.definition())

    @action
    def drink_a_potion(self):
        pile, _ = self.one(
            each for who in self.campaign.active for each in potions.carried(self.campaign, who.id)
        )
        return potions.drink(self.campaign, pile, self.one(["", self.who()]))

    @action
    def add_enemies(self):
        if self.chance(0.15):
            return enemies.discard(self.campaign, self.any(EnemyTemplate))
        features = (self.definition(), self.definition())
        new = EnemyTemplate(name=self.one(NAMES), limits=Amounts(stamina=2), features=features)
        template = self.one([new, *enemies.templates(self.campaign)])
        return enemies.save_and_add(self.campaign, template, self.rng.randint(1, 3))

    @action
    def clear_enemies(self):
        return enemies.clear(self.campaign, self.one([None, self.campaign.enemies[:1]]))

    @action
    def make_a_move(self):
        moves = [move for each in fight.combatants(self.campaign) for move in each.moves]
        group = fight.group_moves(self.campaign)
        return fight.make(
            self.campaign, self.one(group if self.chance(0.3) else moves), self.one(["", self.who()])
        )

    @action
    def adjust_points(self):
        by = self.one([-2, -1, 1, 2])
        if self.chance(0.3):
            return paying.adjust_tension(self.campaign, by)
        return paying.adjust(self.campaign, self.who(), self.one(RESOURCES), by)

    @action
    def rest(self):
        return rests.rest(self.campaign, self.campaign.present, self.one(["short", "long"]))

    @action
    def new_story(self):
        return rests.new_story(self.campaign)

    @action
    def add_by_hand(self):
        who, name, secret = self.who().id, self.one(NAMES), self.chance(0.2)
        item = self.one([None, *(each.id for each in self.campaign.owned(Belonging, who))])
        members = tuple(each.id for each in self.campaign.active if self.chance())
        uses = self.rng.randint(0, 2)
        amounts = {field: self.amounts() for field in ("cost", "raises", "restores")}
        records = [
            Purse(name=name, kind=self.one(["group", "temporary"]), members=members, level=3, secret=secret),
            Penalty(
                purse=self.any(Purse).id,
                kind=self.one(["drop", "restriction"]),
                until=self.campaign.today + 5,
            ),
            Aspect(name=name, owner=who, invokes=1, boost=self.chance(), item=item, secret=secret),
            Belonging(name=name, owner=who, quantity=self.rng.randint(1, 3), secret=secret),
            Feature(name=name, owner=who, uses=uses, uses_left=uses, item=item, **amounts),
        ]
        return rulings.add(self.campaign, self.one(records), self.one(["", "A note"]))

    @action
    def amend_by_hand(self):
        record = self.any(self.one([Character, Purse, Aspect, Belonging, Reservoir, Feature]))
        edits = {
            field: self.rng.randint(-1, 7) for field in self.campaign.counts(record) if hasattr(record, field)
        }
        edits |= {"name": self.one(NAMES), "secret": self.chance(0.2)}
        field = self.one(edits)
        return rulings.amend(self.campaign, replace(record, **{field: edits[field]}))

    @action
    def remove_by_hand(self):
        kind = self.one([Purse, Penalty, Aspect, Belonging, Stunt, Reservoir, Feature])
        return rulings.remove(self.campaign, self.any(kind))

    @action
    def hand_over(self):
        item = self.any(Belonging)
        if self.chance():
            return belongings.use_up(self.campaign, item)
        return belongings.hand_over(self.campaign, item, self.taker(), self.one([1, item.quantity]))

    @action
    def pass_on(self):
        items = self.campaign.owned(Belonging, self.any(Belonging).owner)
        return belongings.pass_on(self.campaign, {item: self.taker() for item in items[:4]})

    @action
    def sell(self):
        item = self.any(Belonging)
        sale = selling.usual_sale(self.campaign, item, self.one([1, item.quantity]), self.who().id)
        gains = selling.gains(self.campaign, sale)
        return selling.sell(self.campaign, sale, self.one([gains[0], self.one(gains)]))

    @action
    def prepare_loot(self):
        old = self.one([Loot(name=self.one(NAMES)), *self.campaign.all(Loot)])
        if old.id and self.chance(0.2):
            return loot.throw_out(self.campaign, old)
        items = tuple(
            Goods(name=name, quantity=2, level=self.one([None, 4])) for name in NAMES if self.chance(0.2)
        )
        new = replace(old, items=items, hoard=self.one(["", "", "Hoard"]), level=3, dice=self.one([0, 2, 5]))
        return loot.prepare(self.campaign, new)

    @action
    def hand_out_loot(self):
        it = self.any(Loot)
        takers = [self.taker() for _ in it.items]
        return self.throw(loot.hand_out(self.campaign, it, takers, self.campaign.present))

    @action
    def roll_fate(self):
        challenge = fate.plain_challenge(self.one([None, self.who().id]), 2, self.one([None, 3]))
        return (fate.discard if self.chance(0.1) else fate.settle)(
            self.campaign, challenge, self.roll(challenge)
        )

    @action
    def compel(self):
        who = self.who()
        aspect = self.one([None, *self.campaign.owned(Aspect, who.id)])
        return fate.compel(self.campaign, who, aspect, refused=self.chance(0.3))

    @action
    def annotate(self):
        return notes.annotate(
            self.campaign, self.one(self.document.journal[-30:]), "Note", "Psst", self.chance()
        )

    @action
    def reverse(self):
        entry = self.one(self.document.journal[-15:])
        only = self.rng.randrange(len(entry.events)) if entry.events and self.chance(0.3) else None
        return reversal.reverse(self.campaign, self.document.journal, entry, only=only)

    @action
    def write(self):
        return scene.write(self.campaign, self.one(NAMES), self.one([[], [self.who().id]]), self.chance(0.3))

    @action
    def describe_session(self):
        session = replace(self.campaign.game_session(), number=self.rng.randint(1, 40), title=self.one(NAMES))
        return scene.describe_session(self.campaign, session)

    @action
    def refill(self):
        return stocking.refill(self.campaign, self.any(Reservoir), self.one([-2, -1, 1, 4]))

    @action
    def all_at_once(self):
        gains = [
            partial(paying.adjust, character=each, resource="momentum", by=1)
            for each in self.campaign.present
        ]
        return together(self.campaign, gains)


def check_invariants(campaign):
    assert list(problems(campaign)) == []
    ids = [record.id for record in campaign.records()]
    assert len(ids) == len(set(ids))
    assert max(ids) < campaign.next_id
    assert all(list(table) == sorted(table) for table in campaign.tables.values())
    assert all(count >= 0 for record in campaign.records() for _, count in campaign.counts(record).values())
    assert all(penalty.until > campaign.today for penalty in campaign.all(Penalty))
    going_without = [(each.owner, each.reservoir) for each in campaign.all(DaysWithout)]
    assert len(going_without) == len(set(going_without))
