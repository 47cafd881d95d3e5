"""Times actions in the real window, from the input to the end of the repaint, with saving going on."""

import json
import os
import re
import sys
import time
import traceback
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gm_tool.model.records import SYSTEMS, Belonging, Character, Cost, Feature, Loot
from gm_tool.model.typed_items import typed_goods
from gm_tool.play import loot, selling
from gm_tool.play.belongings import hand_over
from gm_tool.play.whole_character import boxes_of
from gm_tool.points import enemies, fight, paying, potions, shelving
from gm_tool.points.typed_features import read_feature
from gm_tool.stats import SectionKey
from gm_tool.views.ledger import lines_of
from gm_tool.wealth import fate
from gm_tool.wealth.routes import Route
from resources_ui import dialogs
from resources_ui.commands.declaring import Menu
from resources_ui.commands.table import additions, offers_for
from resources_ui.dialogs import new_character, other_campaign, time_and_place
from resources_ui.shell.commands import MENU_BAR
from tests.benchmarks.probe import run_program
from tests.game import the

ROUNDS = 12
TOMB = Loot(name="Tomb", items=typed_goods("crown (5), 3 gems, map"), hoard="Gold", level=4, dice=5)
QUERIES = ["horse", "ligth armor", "fine cl", "swrod", "boat", "second"]


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Stopwatch:
    def __init__(self, window):
        self.window, self.session = window, window.session
        self.times = defaultdict(list)

    def time(self, name, action):
        start = time.perf_counter()
        action()
        for _ in range(3):  # layouts, then the repaint that they ask for
            QApplication.processEvents()
        self.times[name].append((time.perf_counter() - start) * 1000)
        pause(25)

    def type(self, name, field, text):
        field.setFocus()
        for letter in text:
            self.time(name, partial(QTest.keyClick, field, letter))

    def tab(self, name):
        self.time("Switch tab", partial(self.window.tabs.show_tab, name))
        return self.window.tabs.page(name)

    def use(self, feature):
        draft = paying.use_feature(self.session.campaign, feature)
        self.session.commit(draft, draft.objections)

    def goods(self, who):
        session, name = self.session, "Give, sell, hand out loot or compel"
        start = len(session.document.journal)
        self.time(name, partial(session.act, loot.prepare, TOMB))
        tomb = the(session.campaign, Loot, "Tomb")
        task = loot.hand_out(session.campaign, tomb, [who, who, None], session.campaign.present)
        self.time(name, partial(session.settle, task, task.roll(session.rng)))
        self.time(name, partial(session.act, hand_over, the(session.campaign, Belonging, "Gems"), None, 2))
        sale = selling.usual_sale(session.campaign, the(session.campaign, Belonging, "Crown"))
        self.time(name, partial(session.act, selling.sell, sale, selling.gains(session.campaign, sale)[0]))
        self.time(name, partial(session.act, fate.compel, who))
        while len(session.document.journal) > start:
            session.undo()

    def round(self, number):
        session, window = self.session, self.window
        query, who = (
            QUERIES[number % len(QUERIES)],
            session.campaign.party[number % len(session.campaign.party)],
        )
        self.tab("party")
        self.time("Pass a day", partial(time_and_place.pass_time, session, 1))
        if dialog := QApplication.activeModalWidget():
            dialog.done(0)
        else:
            self.time("Undo and redo", session.undo)
        self.goods(who)
        self.type(
            "Quick bar keystroke", window.quick_bar, f"{who.name[:2].lower()} water" if number % 2 else query
        )
        window.quick_bar.clear()

        chart = self.tab("cost_chart")
        self.type("Chart search keystroke", chart.browser.search, query)
        chart.browser.search.clear()
        level = session.campaign.personal_purse(session.selected).level
        chart.browser.reveal(the(session.campaign, Cost, {2: "Poleaxe", 3: "Sword"}[level]))
        chart.panel.choose(Route(session.campaign.personal_purse(session.selected).id))
        chart.panel.dice.objections = list
        pause(25)
        self.time("Roll and buy", chart.panel.dice.roll_button.click)
        chart.panel.open.allowed = [chart.panel.purchase.obstacle(session.campaign)]
        self.time("Roll and buy", chart.panel.buy.click)
        self.time("Undo and redo", session.undo)

        ledgers = self.tab("ledgers")
        self.time("Select a character", partial(session.select, who.id))
        self.time("Undo and redo", session.redo)
        self.time("Undo and redo", session.undo)
        self.type("Ledger search keystroke", ledgers.history.search, query)
        ledgers.history.search.clear()

        reservoirs = self.tab("reservoirs")
        self.time("Use a reservoir", partial(reservoirs.panel.everyone_uses, "Water"))
        self.time("Undo and redo", session.undo)

        self.tab("points")
        for feature in session.campaign.owned(Feature, who.id):
            self.time("Spend points", partial(self.use, feature))
        self.time("Spend points", partial(session.act, paying.adjust_tension, 1))
        self.fight(who)

    def fight(self, who):
        session = self.session

        def act(name, rule, *arguments):
            def commit():
                draft = rule(session.campaign, *arguments)
                session.commit(draft, draft.objections)

            self.time(name, commit)

        wight = enemies.read_template(session.campaign, "Wight: 2 Stamina; Stab: 1 Stamina")
        act("Add or clear five enemies", enemies.save_and_add, wight, 5)
        act("Five enemies act", fight.make, fight.group_moves(session.campaign)[0])
        act("Spend points", shelving.give, [read_feature("Mana potion: restores 3 Mana")], [who])
        act("Spend points", potions.drink, potions.carried(session.campaign, who.id)[0][0])
        table = self.window.tabs.page().table
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.time("Move about the fight", partial(QTest.keyClick, table, key))
        act("Add or clear five enemies", enemies.clear)

    def bring_in(self):
        session = self.session
        self.tab("party")
        form = new_character.CharacterForm(session)
        form.open_up(whole=True)
        for box in boxes_of(session.campaign):
            if not box.one_line:
                form.sheet.fields[box.title].insertPlainText(box.example)
        for number in range(3):
            self.time("Read a whole sheet", form.sheet.show_reading)
            draft = partial(form.sheet.add, Character(name=f"Newcomer {number}"))
            self.time("Add or copy a whole character", lambda draft=draft: session.commit(draft()))
            self.time("Add or copy a whole character", partial(other_campaign.duplicate, session))
            session.undo()
            session.undo()
        form.done(0)

    def openers(self):
        """Whatever opens a dialog, by name: the menus' commands, and those of each kind of record."""
        session, campaign = self.session, self.session.campaign
        yield from (
            (each.name, each.press(session))
            for commands in MENU_BAR.values()
            for each in commands
            if each.name.endswith("…")
            or (each.menu is Menu.HELP and each.name != "Add to the applications menu")
        )
        yield "Upkeep", partial(time_and_place.next_month, session)
        yield "Hand out loot", lambda: dialogs.loot.hand_out(session, TOMB)
        line = next(lines_of(campaign, [session.document.journal[-1]]))
        for subject in [*{type(each): each for each in campaign.records()}.values(), line]:
            for system in SYSTEMS if isinstance(subject, Character) else [None]:
                offers = offers_for(session, subject, system)
                yield from (
                    (f"{type(subject).__name__}: {text}", run) for text, run in offers if text.endswith("…")
                )
        for section in get_args(SectionKey):
            yield from additions(session, session.character, section)

    def dialogs(self, name):
        """Returns the time of each."""
        QApplication.clipboard().setText("Item\tLevel\nLute\t2\nDrum\t1")
        times = {}
        for text, run in list(self.openers()):
            self.time(name, run)
            times[text] = self.times[name][-1]
            for dialog in reversed(self.window.findChildren(QDialog)):
                dialog.done(0)
            pause(25)
        return times

    def look_back(self):
        tab = self.tab("ledgers")
        while not tab._index.complete:
            pause(100)
        table = tab.history.table
        for from_the_end in range(1, ROUNDS + 1):
            row = table.rows.rowCount() - from_the_end
            self.time("Pick one of the oldest ledger lines", partial(table.selectRow, row))


def measure(window):
    try:
        pause(2500)
        stopwatch = Stopwatch(window)
        for number in range(ROUNDS):
            stopwatch.round(number)
        stopwatch.look_back()
        opened = {
            name: stopwatch.dialogs(name) for name in ("Open a dialog, first time", "Open a dialog again")
        }
        stopwatch.bring_in()
        pause(3000)
        saved, cpu = window.files.path.stat().st_mtime_ns, time.process_time()
        window.tabs.tabBar().setFocus(Qt.FocusReason.OtherFocusReason)  # a text cursor blinks
        pause(3000)
        idle = {
            "cpu": (time.process_time() - cpu) * 1000,
            "writes": window.files.path.stat().st_mtime_ns != saved,
        }
        print(
            json.dumps({"times": stopwatch.times, "dialogs": opened, "idle": idle, "peak": peak_megabytes()}),
            flush=True,
        )
    except Exception:
        traceback.print_exc()
    os._exit(0)


def peak_megabytes():
    status = Path("/proc/self/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1000 if status.exists() else 0


if __name__ == "__main__":
    run_program(sys.argv[1], measure)
