"""Putting laid-out pages on paper or into a PDF."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from gm_tool.errors import GmToolError
from gm_tool.storage import files
from gm_tool.storage.campaign_file import refuse_campaign_as_output
from resources_ui.printing.layout import Printout
from resources_ui.printing.pdf_text import with_true_characters
from resources_ui.printing.typesetting import RESOLUTION

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "PR", "SV", "VE", "BZ"}


def local_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale.system().territory()) in _LETTER_COUNTRIES else "a4"


def paint_pages(printout: Printout, device: QPagedPaintDevice, numbers: Iterable[int]) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise GmToolError("The printer could not be opened.")
    try:
        # Paper other than the one laid out for is filled as far as it can be.
        scale = min(device.width() / printout.size.width(), device.height() / printout.size.height())
        painter.scale(scale, scale)
        for position, number in enumerate(numbers):
            if position and not device.newPage():
                raise GmToolError(f"Printing stopped at page {number + 1}.")
            printout.paint(painter, number)
    finally:
        painter.end()


def write_pdf(printout: Printout, path: Path, numbers: list[int] | None = None) -> None:
    refuse_campaign_as_output(path)
    # Through memory, because Qt says nothing when it cannot write a file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(RESOLUTION)
    writer.setPageSize(printout.paper)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(printout.title)
    writer.setCreator("GM Tool")
    paint_pages(printout, writer, numbers or range(len(printout.pages)))
    files.write(path, [with_true_characters(bytes(buffer.data().data()), printout)])
