"""A campaign that tests play by name, so that they read like the rules' examples."""

from dataclasses import replace as altered
from functools import partial
from random import Random

from gm_tool.calendar import Date
from gm_tool.copying import replace
from gm_tool.document import Document
from gm_tool.model.records import Character, Cost, Plan, Purse, Reservoir, Settings, name_of
from gm_tool.play import planning, rulings, scene, setup
from gm_tool.play.reversal import reverse
from gm_tool.play.skip import Skip
from gm_tool.play.taking_back import BOOKKEEPING
from gm_tool.storage.backups import Backups
from gm_tool.storage.reading import load
from gm_tool.views.handout import Handout
from gm_tool.views.ledger import lines_of, worded
from gm_tool.wealth import buying
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.levels import effective_level
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.routes import Verdict


def roll(total, *invokes):
    return Roll(FateDice(total), invokes)


def backups_of(path):
    return Backups.at(path).newest_first()


def go(document, place):
    document.commit(scene.move_to(document.campaign, place))


def place_in(path):
    return load(path).campaign.scene.place


def the(campaign, kind, name):
    return next(record for record in campaign.all(kind) if name_of(record) == name)


class Faces(Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def __new__(cls, faces):
        return super().__new__(cls)

    def randint(self, low, high):
        return self.faces.pop(0) if len(self.faces) > 1 else self.faces[0]


class Game(Document):
    def __init__(self, **settings):
        super().__init__(setup.new_campaign(Settings(name="Test", **settings)))

    def __getitem__(self, name):
        return self.the(Character, name)

    def the(self, kind, name):
        return the(self.campaign, kind, name)

    def settle(self, draft, anyway=False):
        return self.commit(draft, draft.objections if anyway else ())

    def do(self, rule, *arguments, anyway=False, **options):
        return self.settle(rule(self.campaign, *arguments, **options), anyway)

    def join(self, name, level=None, **fields):
        self.do(setup.add_character, Character(name=name, **fields))
        if level is not None:
            self.amend(self.purse(name), level=level)
        return self[name]

    def add(self, record):
        self.do(rulings.add, record)
        return list(self.campaign.all(type(record)))[-1]

    def amend(self, record, **fields):
        return self.do(rulings.amend, replace(self.campaign.find(record.id), **fields))

    def configure(self, **fields):
        self.do(setup.change_settings, replace(self.campaign.settings, **fields))

    def purse(self, name):
        owners = [each for each in self.campaign.all(Character) if each.name == name]
        return self.campaign.personal_purse(owners[0].id) if owners else self.the(Purse, name)

    def share(self, name, level, kind="temporary", **fields):
        members = tuple(each.id for each in self.campaign.party)
        return self.add(Purse(name=name, kind=kind, members=members, level=level, **fields))

    def level(self, name):
        return effective_level(self.campaign, self.purse(name))

    def verdict(self, name, item):
        return Verdict.of(self.campaign, self.purse(name), self.the(Cost, item).level)

    def purchase(self, who, item, /, **options):
        return altered(buying.usual_purchase(self.campaign, self[who].id, self.the(Cost, item)), **options)

    def buy(self, who, item, /, dice=None, anyway=False, **options):
        dice = roll(dice) if isinstance(dice, int) else dice
        return self.settle(buying.buy(self.campaign, self.purchase(who, item, **options), dice).draft, anyway)

    def decline(self, who, item, dice, **options):
        dice = roll(dice) if isinstance(dice, int) else dice
        return self.commit(buying.decline(self.campaign, self.purchase(who, item, **options), dice).draft)

    def wait(self, days, *upkeep):
        skip = Skip(self.campaign, days)
        for total in upkeep:
            skip.settle(partial(skip.waiting.settle, roll=roll(total)))
        assert skip.waiting is None
        return self.commit(skip.draft)

    def travel(self, days, *faces, **options):
        """The dice show these faces in turn, and the last of them from then on."""
        rng = Faces(faces)
        skip = Skip(self.campaign, days, rng, **options)
        skip.roll_all(rng)
        return self.commit(skip.draft)

    def plan(self, name, days, *who, **fields):
        members = tuple(self[each].id for each in who)
        self.do(planning.save, Plan(name=name, due=self.campaign.today + days, members=members, **fields))
        return list(self.campaign.all(Plan))[-1]

    def until(self, month, day, *upkeep):
        return self.wait(self.campaign.calendar.day(Date(1, month - 1, day)) - self.campaign.today, *upkeep)

    def stock(self, who, name, dice, **fields):
        return self.add(Reservoir(name=name, owner=self[who].id if who else None, dice=dice, **fields))

    def general(self, who):
        return self.campaign.general_resource(self[who].id)

    def throw(self, task, *faces, anyway=False):
        """Each pool's faces, or a pair of its first faces and its re-rolls."""
        throws = [
            pool.showing(*each) if isinstance(each, tuple) else pool.showing(each)
            for pool, each in zip(task.pools, faces, strict=True)
        ]
        return self.settle(task.settle(throws), anyway)

    def reverse(self, entry, only=None, anyway=False):
        return self.do(reverse, self.journal, entry, only=only, anyway=anyway)

    def ledger(self, character=None):
        events = (line.event for line in lines_of(self.campaign, self.journal))
        return [event.sentence for event in events if character is None or character in event.who]

    def rows(self, who):
        id = self[who].id
        return [
            worded(self.campaign, line, id)
            for line in lines_of(self.campaign, self.journal)
            if id in line.event.who
        ]

    def owns(self, kind, who):
        return [name_of(record) for record in self.campaign.owned(kind, self[who].id)]


def in_play(game):
    """The records that a reversal puts back, without their ids or what is known of secrets."""
    kept = (each for each in game.campaign.records() if not isinstance(each, BOOKKEEPING))
    return sorted(repr(replace(each, id=0)) for each in kept)


def told(game, who):
    """A character's ledger as the players have it."""
    return [each.row.text for each in Handout(game.campaign, game.journal).history(game[who].id)]


def on_paper(handout):
    """All that a printed ledger has beyond the sheets."""
    ids = [each.id for each in handout.sheets]
    days = [each.days for each in handout.chronicle(ids)]
    # The examples of goods are lines of the public chart, whoever has bought one in secret.
    return days, [(list(map(str, handout.affordable(id))), handout.resources_over_time(id)) for id in ids]
