"""A table whose names are ordinary words, or have several words, accents, digits or apostrophes."""

from gm_tool.model.records import Amounts, Belonging, Cost, Feature
from tests.game import Game

FULL = Amounts(stamina=6, mana=6, drive=6, favor=6, momentum=3)


def awkward_table():
    game = Game(starting_level=3)
    for name in ("Will", "Hope", "Zoë O’Neil", "Mary Ann", "Mary", "R2", "Karin"):
        game.join(name)
        game.amend(game[name], limits=FULL, stamina=4, mana=4)
        game.stock(name, "Water", 4)
    game.amend(game["Karin"], retired=True)
    game.join("The Pale Queen", gms_own=True)
    game.amend(game.campaign.scene, tension=5)
    game.stock(None, "Lamp Oil", 5)
    for owner, name in (
        ("Will", "Second Wind"),
        ("Will", "Rest"),
        ("Hope", "Heal"),
        ("Mary", "Healing Word"),
        ("Mary Ann", "Hit and Run"),
        ("Zoë O’Neil", "Éclair"),
        ("R2", "Plan 9"),
        ("The Pale Queen", "Wail"),
    ):
        game.add(Feature(name=name, owner=game[owner].id, cost=Amounts(mana=1)))
    game.add(Belonging(name="Torch", owner=game["Hope"].id, quantity=4))
    game.add(Belonging(name="Sword +1", owner=game["Will"].id))
    for name in ("Robe", "Lantern oil", "Boathouse"):
        game.add(Cost(name=name, level=1))
    return game
