"""What must hold on every tab and in every dialog."""

import re
from itertools import product
from random import Random

import pytest
from PySide6.QtCore import QAbstractItemModel, QPoint, QPointF, Qt
from PySide6.QtGui import QPageSize, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.model.records import SYSTEMS, Aspect, Belonging, Character, Cost, Feature, Purse, Reservoir
from gm_tool.play import rulings, scene, setup
from gm_tool.storage.campaign_file import create
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import Unreadable, decode
from gm_tool.systems import RULE_SYSTEMS
from gm_tool.views.handout import Handout, Span
from gm_tool.wealth.chart import save_cost
from resources_ui.commands.table import offers_for
from resources_ui.dialogs.help import Manual
from resources_ui.printing.ledgers import ledgers
from resources_ui.printing.party import party_sheet
from resources_ui.widgets.card_row import CardRowView
from resources_ui.widgets.layouts import tab_stops
from resources_ui.widgets.tables import ListModel
from tests.mutation import mutated
from tests.random_play import ACTIONS, Player
from tests.ui.driver import MIXES

ODD = "<b>D&D</b> <img src=x> “q” a/b 🎲 שלום"
DIALOGS = [
    "New campaign",
    "Restore a backup",
    "Print preview and print",
    "Paste a price list",
    "Copy a recap",
    "New game session",
    "Edit a game session",
    "Write in the journal",
    "Add a character",
    "Bring in a party",
    "Copy in characters",
    "Edit the selected character",
    "Skip ahead",
    "Next month",
    "Set the place",
    "Add a place with its own prices",
    "Create an advantage",
    "Create a reservoir",
    "Treasure chest",
    "Notable enemy",
    "Payment",
    "Find an item",
    "Short rest",
    "New story",
    "Add enemies",
    "Feature library",
    "Calendar and date",
    "Campaign settings",
    "About GM Tool",
]


def everywhere(gm):
    """Brings each tab and each dialog to the front in turn."""
    for name in gm.tabs:
        yield gm.tab(name)
    available = {name for name, _, _ in gm.window.menus.available()}
    for name in DIALOGS:
        if gm.campaign.settings.systems != SYSTEMS and name not in available:
            continue
        gm.menu(name)
        assert gm.front is not gm.window or (name == "Next month" and not gm.campaign.uses("wealth")), name
        yield gm.front
        gm.dismiss()
    if gm.campaign.uses("wealth"):
        gm.quick("all buy sword")
        assert gm.front is not gm.window
        yield gm.front
        gm.dismiss()
    for record in {type(each): each for each in gm.campaign.records()}.values():
        lines = SYSTEMS if isinstance(record, Character) else [None]
        for text, run in (each for line in lines for each in offers_for(gm.session, record, line)):
            if text.endswith("…"):
                run()
                gm.settle()
                yield gm.front
                gm.dismiss()


@pytest.fixture
def odd(start, tmp_path):
    document = demo()
    for kind in (Character, Purse, Aspect, Belonging, Reservoir, Feature):
        for number, record in enumerate(list(document.campaign.all(kind))):
            if not getattr(record, "general", False):
                document.commit(
                    rulings.amend(
                        document.campaign, replace(record, name=f"{ODD} {number}" + " long" * 30), ODD
                    )
                )
    document.commit(save_cost(document.campaign, Cost(name=ODD, level=0, difficulty=-1, category=ODD)))
    document.commit(setup.change_settings(document.campaign, replace(document.campaign.settings, name=ODD)))
    document.commit(scene.move_to(document.campaign, ODD))
    create(tmp_path / "odd.json", document)
    return start(tmp_path / "odd.json")


def test_every_control_has_a_name_and_is_reached_by_tab(gm):
    for _ in everywhere(gm):
        focusable = [each for each in gm.visible() if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        controls = {each for each in focusable if each.isEnabled() and not each.focusProxy()}
        assert [each for each in controls if not each.accessibleName()] == []
        root = gm.window.centralWidget() if gm.front is gm.window else gm.front
        stops, reached = list(tab_stops(root)), []
        stops[-1].setFocus()
        for _ in stops:
            gm.press("Tab")
            reached.append(gm.front.focusWidget())
        assert [each.accessibleName() for each in reached] == [each.accessibleName() for each in stops]
        assert set(stops) == controls


def test_text_stays_text_and_nothing_outgrows_a_small_screen(odd):
    assert odd.window.windowTitle() == f"{ODD} – odd.json – GM Tool"
    for _ in everywhere(odd):
        assert getattr(odd.front, "contents", odd.front).minimumSizeHint().width() <= 1366
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in odd.visible(QLabel))
        for each in [*odd.visible(QAbstractButton), *odd.window.menus.items.values()]:
            assert not re.search("D&D", each.text())
        for each in odd.visible(QWidget):
            if "D&" in each.toolTip():
                assert "<b>D&D</b> <img" in QTextDocumentFragment.fromHtml(each.toolTip()).toPlainText()


def test_an_idle_wheel_changes_no_value(gm):
    for _ in everywhere(gm):
        for field in [*gm.visible(QSpinBox), *gm.visible(QComboBox)]:
            value = field.value if isinstance(field, QSpinBox) else field.currentIndex
            before = value()
            for turn in (120, -120):
                plain, still = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
                wheel = QWheelEvent(
                    QPointF(5, 5),
                    QPointF(5, 5),
                    QPoint(),
                    QPoint(0, turn),
                    Qt.MouseButton.NoButton,
                    plain,
                    still,
                    False,
                )
                QApplication.sendEvent(field, wheel)
                assert value() == before


def test_every_model_is_sound(gm, qtmodeltester):
    gm.tab("Cost Chart")
    gm.click("Grid")
    gm.quick("horse")
    checked = set()
    for _ in everywhere(gm):
        for model in gm.front.findChildren(QAbstractItemModel):
            if isinstance(model, ListModel) and model not in checked:
                qtmodeltester.check(model)
                checked.add(model)
    assert len(checked) >= 8


def test_the_window_follows_any_play_and_its_undoing(gm):
    player, rng = Player(gm.session.document, Random(3)), Random(5)
    gm.menu("Player window")
    for step in range(500):
        player.play(rng.choice(sorted(ACTIONS)))
        if step % 4 == 0:
            gm.session.select(rng.choice(list(gm.campaign.table(Character))))
            gm.tab(rng.choice(gm.tabs))
    while gm.session.document.journal:
        gm.session.undo()
        if len(gm.session.document.journal) % 4 == 0:
            gm.tab(rng.choice(gm.tabs))
    gm.tab("Party")
    assert "Start with a character" in gm.text()


def test_whatever_opens_can_be_shown_and_printed(gm):
    rng, data, shown = Random(11), b"".join(encoded(demo())), 0
    while shown < 40:
        try:
            document = decode(mutated(data, rng), "mutated.json")
        except Unreadable:
            continue
        gm.session.show(document)
        for name in gm.tabs:
            gm.tab(name)
        handout, paper = Handout(document.campaign, document.journal), QPageSize(QPageSize.PageSizeId.A4)
        assert ledgers(handout, handout.active, Span(), paper).whole().pages
        assert len(party_sheet(handout, paper).pages) == 1
        shown += 1


def test_the_chart_works_with_no_campaign(start):
    gm = start()
    gm.click("Look up a cost")
    gm.fill({"Search costs": "armor"})
    assert gm.rows("Costs")[0][0] == "Light armour"
    gm.tab("Cost Chart")
    gm.fill({"Search costs": "sword", "Resources level": 4})
    assert gm.rows("Costs")[0][-1] == "✓ No roll"


def test_theme_and_text_size_are_remembered(start):
    gm = start(demo=True)
    normal = gm.window.top.date.height()
    gm.menu("Theme: Dark")
    gm.menu("Text size: 150%")
    gm.window.close()
    gm = start()
    assert gm.window.palette().window().color().lightness() < 60
    assert gm.window.top.date.height() > normal * 1.3


def test_f1_opens_the_rules(gm):
    gm.press("F1")
    manual = gm.window.findChild(Manual)
    for at, words in ((1, "Financial Reserves"), (2, "Go to the bar")):
        manual.contents.setCurrentRow(at)
        assert words in manual.page.toPlainText()


WORDS_OF = {
    "wealth": r"wealth|purses?|resources level|fate points?|stunts?|aspects?|invokes?|upkeep|price list|"
    r"cost chart|buys?|bargain|refresh|starting level",
    "reservoirs": r"reservoirs?|general resource|wisdom|portions?|treasure chest|runs short|"
    r"drinks?|resource die",
    "points": r"stamina|mana|favor|momentum|tension|features?|short rest|long rest|new story",
}


def all_words(gm):
    """Whatever the front window shows, hints at or offers in a list."""
    yield gm.front.windowTitle()
    yield gm.text()
    for each in gm.visible():
        yield each.toolTip()
        if isinstance(each, QLineEdit | QPlainTextEdit):
            yield each.placeholderText()
        if isinstance(each, QComboBox | QAbstractItemView) and (model := each.model()):
            cells = product(
                range(model.rowCount()), range(model.columnCount() if isinstance(model, ListModel) else 1)
            )
            yield from (str(model.index(*at).data()) for at in cells)
        if isinstance(each, CardRowView) and each.row.offers:
            yield from (text for text, _ in each.row.offers(each.record))


@pytest.mark.parametrize("mix", MIXES[:-1], ids="+".join)
def test_a_system_that_is_off_shows_nowhere(gm, mix):
    gm.session.act(setup.change_settings, replace(gm.campaign.settings, systems=mix))
    off = re.compile(
        rf"\b({'|'.join(words for system, words in WORDS_OF.items() if system not in mix)})\b", re.I
    )
    read = [*gm.tabs, *(each.text() for each in gm.window.menus.items.values() if each.isVisible())]
    read += [each.words for each in gm.window.quick_bar.reader.invitations(gm.campaign)]
    for _ in everywhere(gm):
        if gm.front.windowTitle() != "New campaign":
            read += all_words(gm)
    gm.tab("Ledgers")
    gm.find("History").selectRow(3)
    read += all_words(gm)
    # The ticks that switch the systems on must name them.
    ticks = tuple(f"{each.title}: {each.blurb}" for each in RULE_SYSTEMS)
    lines = {line for text in read for line in text.splitlines() if not line.startswith(ticks)}
    # Spending on an aspect is a reason of the Points rules' own.
    lines = {re.sub("(Momentum|Tension) on an aspect", "", line) for line in lines}
    assert sorted(filter(off.search, lines)) == []
