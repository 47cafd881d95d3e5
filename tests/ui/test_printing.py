import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter

from gm_tool.errors import GmToolError
from gm_tool.model.records import Belonging
from gm_tool.play import rulings
from gm_tool.points import paying
from gm_tool.views.handout import Handout, Span
from resources_ui.printing import handouts
from resources_ui.printing.layout import MARGIN
from resources_ui.printing.output import paint_pages, write_pdf
from tests.ui.pdf import pages_of, text_of

pytestmark = pytest.mark.usefixtures("qapp")
A4 = QPageSize.PageSizeId.A4


def ledgers(game, span=None):
    handout = Handout(game.campaign, game.journal)
    return handouts.ledgers(handout, handout.active, span or Span(), QPageSize(A4))


def test_a_long_ledger_repeats_its_header_and_numbers_its_pages(game, tmp_path):
    for number in range(200):
        game.do(paying.adjust, game["Iris"], "momentum", (1, -1)[number % 2], f"reason {number}.")
    write_pdf(ledgers(game), tmp_path / "out.pdf")
    pages = pages_of(tmp_path / "out.pdf")
    assert len(pages) > 4
    assert all(f"page {number} of {len(pages)}" in page for number, page in enumerate(pages, start=1))
    assert all("Date What happened Dice Change" in page for page in pages)
    assert ("Joined the campaign" in pages[0], "reason 199." in pages[-2]) == (True, True)
    assert pages[-1].startswith("Karim")


@pytest.mark.parametrize(
    "name",
    ["Zażółć gęślą", "Василиса", "山田太郎", "長谷川 青西 一人", "<b>D&D</b> <img src=x>", "fine office"],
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
    for page in printout.pages:
        for style, x, y, text in page.texts:
            assert x + style.width(text) <= printout.size.width() - MARGIN + 1
            assert y < printout.size.height() - MARGIN - 100
    write_pdf(printout, tmp_path / "out.pdf")
    assert set(note.split()) <= set(text_of(tmp_path / "out.pdf").split())


def test_the_range_of_the_history(game, tmp_path):
    game.buy("Iris", "Spear", used_at_once=True)
    game.wait(5)
    game.buy("Iris", "Horse", used_at_once=True)
    found = []
    for span in (Span(), Span(since=game.campaign.today), Span(nothing=True)):
        write_pdf(ledgers(game, span), tmp_path / "out.pdf")
        found.append([item for item in ("Spear", "Horse") if item in text_of(tmp_path / "out.pdf")])
    assert found == [["Spear", "Horse"], ["Horse"], []]


def test_the_party_sheet_of_a_large_party_is_one_page(game):
    for number in range(20):
        game.join(f"Hero {number} of the Very Long Name")
        game.stock(f"Hero {number} of the Very Long Name", "Water", 200)
    assert len(handouts.party_sheet(Handout(game.campaign), QPageSize(A4)).pages) == 1


def test_a_pdf_that_cannot_be_written_is_an_error(game, tmp_path):
    with pytest.raises(GmToolError, match="could not be written"):
        write_pdf(ledgers(game), tmp_path / "no" / "such" / "folder.pdf")


def test_a_printer_gets_the_same_pages(game, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    paint_pages(ledgers(game), printer, [1])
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
