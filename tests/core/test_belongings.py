from gm_tool.model.records import Belonging
from tests.game import Game


def piles(game, owner):
    return [(each.name, each.quantity, each.level) for each in game.campaign.owned(Belonging, owner)]


def test_a_belonging_remembers_its_level_and_unlike_levels_stay_apart():
    game = Game()
    iris = game.join("Iris", 3)
    game.add(Belonging(name="Spear", owner=iris.id, quantity=2))
    game.buy("Iris", "Spear")
    assert piles(game, iris.id) == [("Spear", 3, 1)]
    game.add(Belonging(name="Spear", owner=iris.id, level=4))
    game.add(Belonging(name="Spear", owner=iris.id, level=4))
    game.add(Belonging(name="spear", owner=iris.id))
    assert piles(game, iris.id) == [("Spear", 4, 1), ("Spear", 2, 4)]
