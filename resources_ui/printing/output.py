"""Putting laid-out pages on paper or into a PDF."""

from collections.abc import Generator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from gm_tool.errors import GmToolError
from gm_tool.storage import files
from gm_tool.storage.campaign_file import refuse_campaign_as_output
from gm_tool.words import listed
from resources_ui.printing.pages import Booklet, Page, Printout, Steps, finish, on_fresh_sheets
from resources_ui.printing.pdf_text import with_true_characters
from resources_ui.printing.typesetting import RESOLUTION

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "PR", "SV", "VE", "BZ"}
_PAGES_AT_A_TIME = 10


def local_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale.system().territory()) in _LETTER_COUNTRIES else "a4"


def painting(printout: Printout, device: QPagedPaintDevice, pages: Sequence[Page]) -> Steps:
    painter = QPainter()
    if not painter.begin(device):
        raise GmToolError("The printer could not be opened.")
    try:
        # Paper other than the one laid out for is filled as far as it can be.
        scale = min(device.width() / printout.size.width(), device.height() / printout.size.height())
        painter.scale(scale, scale)
        for done, page in enumerate(pages):
            if done and done % _PAGES_AT_A_TIME == 0:
                yield done / len(pages)
            if done and not device.newPage():
                raise GmToolError(f"Printing stopped at page {done + 1}.")
            printout.paint(painter, page)
    finally:
        painter.end()


def writing(printout: Printout, wanted: dict[Path, list[Page]]) -> Steps:
    """No file is touched until all are ready, so that a job that is dropped leaves nothing behind."""
    for path in wanted:
        refuse_campaign_as_output(path)
    made: list[bytes] = []
    for pages in wanted.values():
        made.append((yield from _pdf(printout, pages, len(made), len(wanted))))
    for path, pdf in zip(wanted, made, strict=True):
        files.write(path, [pdf])


def one_for_each_player(printout: Printout, path: Path) -> dict[Path, list[Page]]:
    """Files beside `path`, named after it and their characters. None replaces a file that exists."""
    players: dict[object, list[Booklet]] = {}
    for booklet in printout.booklets:
        players.setdefault(booklet.player.casefold() or booklet, []).append(booklet)
    wanted: dict[Path, list[Page]] = {}
    for booklets in players.values():
        name = f"{path.stem[:40]} – {listed(each.name for each in booklets)[:40]}"
        names = (name + f" {number}" * (number > 1) for number in count(1))
        paths = (files.unused_path(path.parent, each, ".pdf") for each in names)
        taken = {each.name.casefold() for each in wanted}
        pages = [page for booklet in booklets for page in booklet.pages]
        free = next(each for each in paths if each.name.casefold() not in taken)
        wanted[free] = on_fresh_sheets(pages) if printout.both_sides else pages
    return wanted


def write_pdf(printout: Printout, path: Path) -> None:
    finish(writing(printout, {path: printout.whole().pages}))


def _pdf(printout: Printout, pages: list[Page], before: int, among: int) -> Generator[float, None, bytes]:
    # Through memory, because Qt says nothing when it cannot write a file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(RESOLUTION)
    writer.setPageSize(printout.paper)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(printout.title)
    writer.setCreator("GM Tool")
    with closing(painting(printout, writer, pages)) as steps:
        for share in steps:
            yield (before + share) / among
    return with_true_characters(bytes(buffer.data().data()), pages, printout.styles.body.font)
