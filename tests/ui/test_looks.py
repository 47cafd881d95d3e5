"""What the eye needs: colours that can be read, dice that are seen, and nothing cut short."""

import pytest
from PySide6.QtWidgets import QHeaderView, QScrollArea, QTabBar

from gm_tool.model.records import Aspect, Character, Reservoir, Stunt
from gm_tool.play import rulings, setup
from gm_tool.reservoirs import using
from gm_tool.reservoirs.dice import Throw
from resources_ui import theme
from resources_ui.tabs.reservoirs.thrown import ThrownDice
from resources_ui.widgets.card_row import CardRowView

TABS = ("Party", "Cost Chart", "Ledgers", "Reservoirs", "Points", "Calendar")


def luminance(name):
    linear = [
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in theme.colour(name).getRgbF()[:3]
    ]
    return sum(share * each for share, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("scheme", ["Light", "Dark"])
def test_every_colour_of_a_resource_or_a_character_can_be_read_by_lightness_alone(gm, scheme):
    gm.menu(f"Theme: {scheme}")
    for ink in [*(set(theme.ICONS) - {"potion"}), "enemy", *map(theme.person, range(8))]:
        darker, lighter = sorted([luminance(ink), luminance("surface")])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, ink


def test_each_meter_on_a_card_has_an_icon_of_its_own_and_each_character_a_colour(gm):
    rows = [each.row for each in gm.visible(CardRowView, gm.tab("Party"))]
    counted = {each.stat.meter.counts for each in rows if each.stat.meter}
    assert {"wealth", "fate", "supply", "stamina", "tension"} <= counted <= set(theme.ICONS)
    assert len(set(theme.ICONS.values())) == len(theme.ICONS)
    assert all(theme.asset(f"icons/{name}.svg").is_file() for name in theme.ICONS.values())
    inks = {each.stat.title: each.ink for each in rows if each.ink}
    assert len(set(inks.values())) == len(gm.campaign.active)

    people = gm.tab("Ledgers").people.rows
    listed = [people.cell(people.index(at, 0)) for at in range(len(inks))]
    assert {each.text: each.ink for each in listed} == inks


def test_dice_just_rolled_say_whose_they_are_whoever_is_selected(gm):
    tab = gm.tab("Reservoirs")
    assert not gm.visible(ThrownDice)
    gm.session.settle(
        using.consume(gm.campaign, gm.the(Reservoir, "Lock picks"), gm["Karim"]), [Throw(0, faces=(2,))]
    )
    gm.session.select(gm["Iris"].id)
    assert [each.accessibleName() for each in gm.visible(ThrownDice)] == [
        "Karim uses Lock picks. Karim: 1 lost"
    ]
    height = tab.thrown.height()
    gm.quick("everyone uses water")
    assert (tab.thrown.heading, tab.thrown.height()) == ("Everyone uses Water", height)
    gm.session.undo()
    assert not gm.visible(ThrownDice)


def test_the_ledger_cards_show_five_aspects_and_the_stunts_without_scrolling(gm):
    gm.window.resize(1366, 740 * gm.window.fontMetrics().height() // 15)  # DejaVu's lines are 15 pixels
    iris = gm["Iris"].id
    for name in ("Disgraced Heir", "Owes the Guild", "Never Haggles", "Afraid of Deep Water"):
        gm.session.act(rulings.add, Aspect(name=name, owner=iris, invokes=1))
    gm.session.act(rulings.add, Stunt(owner=iris, kind="reserves"))
    tab = gm.tab("Ledgers")
    gm.settle()
    shown = [each.row.stat.title for each in gm.visible(CardRowView, tab.cards)]
    assert {"Afraid of Deep Water", "Usurious Loan", "Take a stunt…"} <= set(shown)
    assert [each.verticalScrollBar().maximum() for each in gm.visible(QScrollArea, tab.cards)] == [0, 0, 0]


@pytest.mark.parametrize("characters", [0, 8])
def test_at_the_largest_text_no_heading_is_cut_to_a_letter(gm, characters):
    gm.window.resize(1366, 740)
    for number in range(characters):
        gm.session.act(setup.add_character, Character(name=f"Wilhelmina {number}"))
    gm.menu("Text size: 150%")
    for name in TABS:
        for header in gm.visible(QHeaderView, gm.tab(name)):
            for column in range(header.count()):
                heading = header.model().headerData(column, header.orientation()) or ""
                room = header.sectionSize(column) - 16
                # That one is for screen readers, and is not painted.
                if heading not in ("", "More features") and not header.isSectionHidden(column):
                    kept = theme.face("small", True).elided(heading, room).rstrip("…")
                    assert len(kept) >= min(5, len(heading)), (name, heading)
    bar = gm.visible(QTabBar)[0]
    assert bar.tabRect(1).width() > theme.face(bold=True).width(bar.tabText(1))
