import sys
from collections import Counter
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter

from gm_tool.demo import demo
from gm_tool.errors import GmToolError
from gm_tool.model.records import SYSTEMS, Belonging, Cost
from gm_tool.play import rulings, scene
from gm_tool.points import paying
from gm_tool.views.handout import Handout, Span
from gm_tool.views.price_sheet import price_sheet
from gm_tool.wealth import chart, events
from resources_ui.dialogs import exports, print_preview
from resources_ui.printing import ledgers as printing
from resources_ui.printing.chart import cost_chart
from resources_ui.printing.layout import Flow
from resources_ui.printing.output import one_for_each_player, painting, write_pdf
from resources_ui.printing.pages import MARGIN, Booklet, Printout, finish
from resources_ui.printing.party import party_sheet
from tests.ui.driver import MIXES
from tests.ui.monkey import Monkey
from tests.ui.pdf import pages_of, text_of

pytestmark = pytest.mark.usefixtures("qapp")
A4, LETTER = QPageSize.PageSizeId.A4, QPageSize.PageSizeId.Letter


def ledgers(game, span=None, paper=A4):
    handout = Handout(game.campaign, game.journal)
    return printing.ledgers(handout, handout.active, span or Span(), QPageSize(paper)).whole()


def words_on(page):
    return " ".join(" ".join(text for *_, text in page.texts).split())


def many_lines(document, count):
    iris = document.campaign.party[0]
    for number in range(count):
        document.commit(scene.write(document.campaign, f"Line {number}.", [iris.id]))


def assert_nothing_is_clipped_or_overprinted(printout):
    for page in printout.pages:
        ends = {}
        for style, x, y, text in sorted(page.texts, key=lambda each: each[1]):
            assert x >= ends.get(y, MARGIN) - 1, text
            ends[y] = x + style.width(text.rstrip())
            assert ends[y] <= printout.size.width() - MARGIN + 1
            assert y < printout.size.height() - MARGIN - 100


def test_each_ledger_is_numbered_alone_and_says_where_a_page_goes_on(game, tmp_path):
    many_lines(game, 300)
    write_pdf(ledgers(game), tmp_path / "out.pdf")
    *iris, karim = pages_of(tmp_path / "out.pdf")
    assert len(iris) > 2
    assert all(f"page {number} of {len(iris)}" in page for number, page in enumerate(iris, start=1))
    assert all(page.startswith("Game session 1 · Month 1, day 10, year 1, continued") for page in iris[1:])
    assert ("Joined the campaign" in iris[0], "Line 299." in iris[-1]) == (True, True)
    assert (karim.startswith("Karim"), karim.endswith("page 1 of 1")) == (True, True)


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_a_character_with_an_evenings_history_is_one_page(paper):
    document = demo()
    printout = ledgers(document, Span(session=document.campaign.scene.session), paper)
    assert {len(each.pages) for each in printout.booklets} == {1}
    assert_nothing_is_clipped_or_overprinted(printout)


def test_a_busy_evening_goes_into_two_columns_to_stay_on_one_page(game):
    many_lines(game, 55)
    (page,) = ledgers(game).booklets[0].pages
    assert len({x for _, x, _, text in page.texts if text.startswith("Line ")}) == 2


def test_on_both_sides_each_starts_on_a_fresh_sheet(game):
    game.join("Mei")
    many_lines(game, 100)
    printout = ledgers(game)
    printout.both_sides = True
    assert [page.booklet and page.booklet.name for page in printout.pages] == [
        "Iris",
        "Iris",
        "Karim",
        None,
        "Mei",
    ]


def test_a_players_characters_share_a_file_and_no_file_is_replaced(game, tmp_path):
    for name, player in (("Ash", "Noor"), ("Birch", "noor"), ("A/B", ""), ("A:B", "")):
        game.join(name, player=player)
    (tmp_path / "out – Iris.pdf").touch()
    names = [path.stem for path in one_for_each_player(ledgers(game), tmp_path / "out.pdf")]
    assert names == [f"out – {each}" for each in ("Iris 2", "Karim", "Ash and Birch", "A B", "A B 2")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_that_is_off_is_on_no_page(game, system):
    game.configure(systems=(system,))
    marks = {"wealth": "Fate points", "reservoirs": "General Resource", "points": "Momentum"}
    for printout in (ledgers(game), party_sheet(Handout(game.campaign), QPageSize(A4))):
        text = words_on(printout.pages[0])
        assert [each for each, mark in marks.items() if mark in text] == [system]
        assert system == "wealth" or "AFFORD" not in text


def test_a_sheet_for_one_system_has_its_rules_as_the_table_plays_them(game):
    assert "RULES IN BRIEF" not in words_on(ledgers(game).pages[0])
    game.configure(systems=("reservoirs",), die_sides=8, success_on=5, wisdom_rerolls=False)
    text = words_on(ledgers(game).pages[0])
    assert ("is a d8. Roll 5 or more" in text, "Re-roll" in text) == (True, False)


def test_the_party_sheet_lines_up_what_goes_by_one_name(game):
    game.stock("Iris", "Rope", 1)
    game.stock("Iris", "Water", 41)
    game.stock("Karim", "water", 52)
    page = party_sheet(Handout(game.campaign), QPageSize(A4)).pages[0]
    at = {text: (x, y) for _, x, y, text in page.texts}
    assert [at["41"], at["52"]] == [(at[name][0], at["41"][1]) for name in ("Iris", "Karim")]


def test_only_text_that_needs_no_shaping_goes_without(game):
    style = ledgers(game).styles.narration
    assert [style.font_for(text) is style.font for text in ("Żółć → 3", "ليلى", "Zoe\u0308")] == [
        False,
        True,
        True,
    ]


def test_filled_means_held(game):
    game.configure(systems=("points",))
    game.do(paying.adjust, game["Iris"], "momentum", 1)
    _card, *pips = ledgers(game).pages[0].shapes
    assert [each.filled for each in pips] == [False, True, False, True, False]  # two of three


def test_only_the_bundled_font_is_used_for_latin_greek_and_cyrillic(game, tmp_path):
    game.join("Zażółć Ελένη Василиса", notes="“Ash” – ½ → ×2")
    many_lines(game, 1)
    write_pdf(ledgers(game), tmp_path / "out.pdf")
    pages = PdfReader(tmp_path / "out.pdf").pages
    fonts = {it.get_object()["/BaseFont"] for page in pages for it in page["/Resources"]["/Font"].values()}
    assert {font.partition("GMToolInter-")[2] for font in fonts} == {"Regular", "Bold", "Italic"}


def test_a_large_chart_is_sorted_in_columns(game):
    wares = [Cost(name=f"Ware {number * 7 % 900:03}", level=number % 7) for number in range(900)]
    game.do(chart.change_chart, events.ChangedChart("imported"), put=wares)
    printout = cost_chart(price_sheet(game.campaign), QPageSize(A4)).whole()
    found = [(x, text) for page in printout.pages for _, x, _, text in page.texts if text.startswith("Ware ")]
    assert [text for _, text in found] == sorted(each.name for each in wares)
    assert len({x for x, _ in found}) == 3
    assert_nothing_is_clipped_or_overprinted(printout)


@pytest.mark.parametrize(
    "name",
    [
        "Zażółć gęślą",
        "Василиса",
        "Ελένη Ωμέγα",
        "<b>D&D</b> <img src=x>",
        "fine office",
    ],
)
def test_names_come_out_as_typed(game, tmp_path, name):
    game.join(name)
    write_pdf(ledgers(game), tmp_path / "out.pdf")
    assert name in pages_of(tmp_path / "out.pdf")[-1]


def test_nothing_is_clipped_however_long(game, tmp_path):
    note = " ".join(f"w{number}" for number in range(3500))
    game.join("W" * 300, notes="漢" * 900)
    game.do(rulings.add, Belonging(name="M" * 300, owner=game["Iris"].id, quantity=2), note)
    printout = ledgers(game)
    assert_nothing_is_clipped_or_overprinted(printout)
    assert_nothing_is_clipped_or_overprinted(party_sheet(Handout(game.campaign), QPageSize(A4)))
    write_pdf(printout, tmp_path / "out.pdf")
    assert set(note.split()) <= set(text_of(tmp_path / "out.pdf").split())


def test_the_range_of_the_history(game, tmp_path):
    game.buy("Iris", "Spear", used_at_once=True)
    game.wait(5)
    game.buy("Iris", "Horse", used_at_once=True)
    found = []
    for span in (Span(), Span(since=game.campaign.today), Span(nothing=True)):
        write_pdf(ledgers(game, span), tmp_path / "out.pdf")
        found.append(
            [item for item in ("Spear", "Horse") if f"Bought {item}" in text_of(tmp_path / "out.pdf")]
        )
    assert found == [["Spear", "Horse"], ["Horse"], []]


def test_the_party_sheet_of_a_large_party_is_one_page(game):
    for number in range(20):
        game.join(f"Hero {number} of the Very Long Name")
        game.stock(f"Hero {number} of the Very Long Name", "Water", 200)
    assert len(party_sheet(Handout(game.campaign), QPageSize(A4)).pages) == 1


def test_a_pdf_that_cannot_be_written_is_an_error(game, tmp_path):
    with pytest.raises(GmToolError, match="could not be written"):
        write_pdf(ledgers(game), tmp_path / "no" / "such" / "folder.pdf")


def test_a_printer_gets_the_same_pages(game, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printout = ledgers(game)
    finish(painting(printout, printer, printout.pages[1:]))
    assert [page.split()[0] for page in pages_of(tmp_path / "printed.pdf")] == ["Karim"]


def test_the_dialog_prints_what_it_previews(gm, tmp_path):
    gm.tab("Ledgers")
    gm.pick_row("Characters", "Jasmine")
    texts = []
    for for_gm in (False, True):
        gm.click("Print ledger…")
        gm.fill({"Include secrets": for_gm, "History": "The last game session", "Paper": "Letter"})
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setOutputFileName(str(tmp_path / "printed.pdf"))
        printer.setPageSize(gm.front.preview.printout.paper)
        gm.front.print_on(printer)
        texts.append(text_of(tmp_path / "printed.pdf"))
    assert ["The temple wants her back" in text for text in texts] == [False, True]
    assert ("Used Firebolt" in texts[0], "treasure chest" in texts[0]) == (True, False)
    assert PdfReader(tmp_path / "printed.pdf").pages[0].mediabox.width == 612


def test_from_any_tab_print_offers_everyones_last_game_session(gm, monkeypatch):
    for tab in gm.tabs:
        gm.tab(tab)
        gm.menu("Print preview and print")
        dialog, printed = gm.front, []
        assert [each.name for each in dialog.preview.printout.booklets] == [
            each.name for each in gm.campaign.party
        ]
        assert "GAME SESSION 1" not in words_on(dialog.preview.printout.pages[0])
        monkeypatch.setattr(dialog, "_choose_printer", printed.append)
        gm.press("Return")
        assert printed == [dialog.preview.printout]
        gm.press("Escape")


def test_one_pdf_for_each_player(gm, tmp_path):
    gm.menu("Print preview and print")
    gm.fill({"One PDF for each player": True}, "Export PDF…")
    gm.pick_file(tmp_path / "ledger.pdf")
    assert pages_of(tmp_path / "ledger – Karim.pdf")[0].startswith("Karim")
    assert len(list(tmp_path.glob("*.pdf"))) == len(gm.campaign.party)


@pytest.fixture
def slow(gm, monkeypatch, qtbot):
    """The dialog, with jobs of many steps."""
    monkeypatch.setattr("gm_tool.views.handout._AT_A_TIME", 1)
    monkeypatch.setattr("resources_ui.printing.output._PAGES_AT_A_TIME", 1)
    many_lines(gm.session.document, 200)
    gm.menu("Print preview and print")
    return gm.front


def test_the_first_page_shows_before_the_history_is_laid_out(slow, qtbot):
    printout = slow.preview.printout
    assert (slow.progress.isVisible(), words_on(printout.pages[0])[:4]) == (True, "Iris")
    qtbot.waitUntil(lambda: not slow.progress.isVisible(), timeout=60_000)
    assert "Line 199." in words_on(printout.booklets[0].pages[-1])


def test_an_export_waits_for_the_whole_history(gm, slow, qtbot, tmp_path):
    gm.click("Export PDF…")
    gm.pick_file(tmp_path / "out.pdf")
    qtbot.waitUntil((tmp_path / "out.pdf").exists, timeout=60_000)
    assert "Line 199." in text_of(tmp_path / "out.pdf")


def test_a_cancelled_export_leaves_the_old_file_and_the_dialog(gm, slow, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "old.pdf").write_text("old")
    slow.preview.printout.whole()
    slow._write(folder / "old.pdf")
    assert (slow.leave.text(), slow.pdf.isEnabled()) == ("Cancel", False)
    slow.leave.click()
    gm.settle()
    assert [each.read_text() for each in folder.iterdir()] == ["old"]
    assert (gm.front, slow.progress.busy, slow.pdf.isEnabled()) == (slow, False, True)


def test_the_recap_is_previewed_as_text(gm):
    gm.session.commit(scene.write(gm.campaign, "1. <b>Ash</b> & *salt*"))
    gm.menu("Copy a recap")
    assert "1. <b>Ash</b> & *salt*" in gm.find("Recap").toPlainText()
    gm.fill({"Game session": "Game session 2"})
    assert "treasure chest" in gm.find("Recap").toPlainText()


@pytest.mark.parametrize("systems", [MIXES[0], ("points",)])
def test_the_monkey_gets_through_the_preview_and_the_recap(home, tmp_path, monkeypatch, systems):
    monkey = Monkey(tmp_path / "monkey", Random(5), systems, Counter())
    monkeypatch.setattr(sys, "excepthook", monkey.note_error)
    monkeypatch.setattr(print_preview.PrintDialog, "_choose_printer", lambda dialog, printout: None)
    monkeypatch.setattr("gm_tool.views.handout._AT_A_TIME", 1)
    before = monkey.gm.campaign
    for _ in range(100):
        if monkey.gm.front is monkey.gm.window:
            monkey.rng.choice([print_preview.open_printing] * 3 + [exports.copy_recap])(monkey.gm.session)
            monkey.gm.settle()
        monkey.trail.append("")
        monkey.next_action()()
        monkey.gm.settle()
        monkey.check()
    assert monkey.gm.campaign == before
    monkey.leave()


def test_a_new_place_does_not_repeat_the_date(game):
    for place in ("Harbour", "The Waste"):
        game.do(scene.move_to, place)
        game.buy("Iris", "Spear")
    history = words_on(ledgers(game).pages[0]).partition("GAME SESSION 1")[2]
    assert (history.count("Month 1, day 10"), "· Harbour" in history, "→ The Waste" in history) == (
        1,
        True,
        True,
    )


def test_a_heading_at_the_top_of_a_second_column_keeps_clear_of_the_rule():
    out = Printout("Test", QPageSize(A4), 1.0)
    flow = Flow.opening(out, Booklet(""))
    flow.heading("First")
    rule = flow.y
    flow.run_in_columns(2, 200)
    flow.y = flow.bottom
    flow.heading("Second")
    style, _, baseline, _ = flow.page.texts[-1]
    assert (flow.number, baseline - style.ascent - rule) == (0, 120)
