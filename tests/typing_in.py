"""Types a line into a campaign, and reports every number that it moved."""

from functools import cache
from pathlib import Path
from random import Random

from gm_tool.document import Document
from gm_tool.model.command import Step
from gm_tool.model.records import RESOURCES, Belonging, Character, Reservoir
from gm_tool.points.limits import limits_of
from gm_tool.quick.reader import Reader
from gm_tool.storage.reading import load

TABLE = Path(__file__).parent / "fixtures" / "table.json"
READER = Reader()


class Always(Random):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def randint(self, low, high):
        return self.face


@cache
def table():
    return load(TABLE).campaign


@cache
def in_a_fight():
    """The table with three Wights, and two potions for Jasmine, who has 2 Mana left."""
    campaign = table()
    for line in (
        "enemy Wight: 2 Stamina; Stab: 1 Stamina",
        "add 3 wights",
        "jasmine learns 2 Mana potions: restores 3 Mana",
        "jasmine fireball",
        "iris mana = 0",
    ):
        campaign = played(campaign, line).campaign
    return campaign


def numbers(campaign):
    def owner(record):
        return campaign.character(record.owner).name if record.owner else "party"

    found = {"tension": campaign.scene.tension, "day": campaign.today}
    for each in campaign.all(Character):
        found[f"{each.name} fate"], found[f"{each.name} rested"] = each.fate_points, int(each.rested)
        for resource in RESOURCES:
            found[f"{each.name} {resource}"] = each.held[resource]
            found[f"{each.name} {resource} limit"] = limits_of(campaign, each)[resource]
    found |= {f"{owner(r)} {'General' if r.general else r.name}": r.dice for r in campaign.all(Reservoir)}
    return found | {f"{owner(item)} {item.name}": item.quantity for item in campaign.all(Belonging)}


def played(campaign, line, selected=None, face=1):
    """The document after the line. Every resource die shows `face`, so by default each is lost."""
    readings = READER.read(campaign, line, selected)
    assert readings.meant, readings.trouble or [each.words for each in readings.found]
    action = readings.meant.action
    assert action, readings.meant.effect
    document = Document(campaign)
    document.commit(action.finish(Always(face)) if isinstance(action, Step) else action)
    return document


def moves(campaign, line, selected=None, face=1):
    """Such as "Iris Water -1, Karim Water +1"."""
    before, after = numbers(campaign), numbers(played(campaign, line, selected, face).campaign)
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in sorted(before | after)}
    return ", ".join(f"{name} {by:+d}" for name, by in changes.items() if by)


def acts(campaign, line, selected=None):
    """Whether Enter, or `do`, could change anything."""
    meant = READER.read(campaign, line, selected).meant
    return bool(meant and meant.action and not meant.command.asks)


def each_line(kinds):
    """From {meaning: "one line | another"}."""
    return [(line.strip(), meaning) for meaning, lines in kinds.items() for line in lines.split("|")]
