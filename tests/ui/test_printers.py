"""Between the preview and a printer that is missing, or that has ideas of its own."""

import pytest
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from resources_ui.dialogs import print_preview
from tests.ui.pdf import text_of


def test_with_no_printer_the_pdf_is_offered(gm, monkeypatch, qtbot, tmp_path):
    monkeypatch.setattr(print_preview, "_NEEDS_A_PRINTER", True)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    gm.menu("Print preview and print")
    gm.click("Print…")
    qtbot.waitUntil(lambda: "No printer is installed" in gm.text())
    gm.settle()
    gm.press("Return")
    gm.pick_file(tmp_path / "out.pdf")
    qtbot.waitUntil(lambda: gm.front is gm.window)
    assert "Karim" in text_of(tmp_path / "out.pdf")


@pytest.fixture
def send(gm, monkeypatch):
    """Prints a range on a printer that cannot make copies. Returns whose each side is."""

    def send(first, last, copies=1, duplex=QPrinter.DuplexMode.DuplexNone):
        sides = []

        def sending(printout, printer, pages):
            sides.extend(page.booklet and page.booklet.name for page in pages)
            yield 1.0

        monkeypatch.setattr(print_preview, "_sending", sending)
        printer = QPrinter()
        printer.setFromTo(first, last)
        printer.outputFileName, printer.supportsMultipleCopies = str, bool
        printer.copyCount, printer.duplex = lambda: copies, lambda: duplex
        gm.menu("Print preview and print")
        gm.fill({"History": "None"})
        gm.front.preview.printout.whole()
        gm.front.print_on(printer)
        gm.settle()
        return sides

    return send


def test_a_range_is_sent_with_no_count_that_the_system_could_make_wrong(gm, send):
    assert send(2, 3) == ["Karim", "Jasmine"]
    assert gm.status.startswith("Sent “")
    assert "page" not in gm.status


def test_each_copy_starts_on_a_fresh_sheet(send):
    assert send(2, 2, 2, QPrinter.DuplexMode.DuplexLongSide) == ["Karim", None, "Karim", None]
