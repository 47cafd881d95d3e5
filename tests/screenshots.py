"""Plays a little of the demo in the real window and takes its picture. Run by scripts/screenshots."""

import sys
from pathlib import Path
from random import Random

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from resources_ui.shell.startup import launch
from tests.ui.driver import Driver


def main(folder):
    app = QApplication([])
    app.setStyle("Fusion")
    gm = Driver(launch(app, demo=True))
    gm.window.showNormal()
    gm.window.resize(1366, 740)
    gm.session.rng = Random(2)
    folder.mkdir(exist_ok=True)

    def picture(name, window=gm.window):
        QTest.qWait(500)
        window.grab().save(str(folder / f"{name}.png"))

    gm.quick("karim buy spear")
    gm.tab("Party")
    picture("party")
    gm.quick("jasmine")
    picture("ledgers")
    gm.quick("iris buy sword")
    gm.type_dice("+ - + -")
    picture("cost-chart")
    gm.menu("Player window")
    gm.window.players.resize(1366, 768)
    picture("player-window", gm.window.players)
    gm.window.players.close()
    gm.click("Buy anyway")
    for line in (
        "jasmine learns 2 Mana potions: restores 3 Mana",
        "all learn Dodge: 1 Stamina",
        "add 4 dune raiders",
    ):
        gm.quick(line)
    gm.tab("Points")
    gm.click_in_fight("All Dune raiders")
    picture("fight")
    gm.tab("Reservoirs")
    gm.find("Reservoirs").go_to(1, 1)
    gm.menu("Theme: Dark")
    gm.click("All use one")
    picture("reservoirs")
    gm.window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
