"""Making a PDF's selectable text say what was typed.

Qt names each glyph by the first character that the font draws with it. In CJK fonts that is often a
look-alike radical, so that a name would print well but could not be found or copied.
"""

import re

from PySide6.QtGui import QFont, QTextLayout

from resources_ui.printing.pages import Page

_CHARACTER_MAP = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_LOOK_ALIKE = re.compile(rb"<(2[EF][0-9A-F]{2}|31[0-9A-F]{2})>(?=[^\[\n]*\])")


def with_true_characters(pdf: bytes, pages: list[Page], font: QFont) -> bytes:
    if not any(_LOOK_ALIKE.search(table) for table in _CHARACTER_MAP.findall(pdf)):
        return pdf
    typed = {character for page in pages for *_, text in page.texts for character in text}
    by_glyph = {
        _glyph(character, font): character for character in typed if "\u2e80" <= character <= "\uffff"
    }

    def mended(code: re.Match[bytes]) -> bytes:
        named = chr(int(code[1], 16))
        # Four digits for four, so that the file's offsets hold.
        return b"<%04X>" % ord(named if named in typed else by_glyph.get(_glyph(named, font), named))

    return _CHARACTER_MAP.sub(lambda table: _LOOK_ALIKE.sub(mended, table[0]), pdf)


def _glyph(character: str, font: QFont) -> tuple[tuple[str, int], ...]:
    layout = QTextLayout(character, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return tuple(
        (run.rawFont().familyName(), index) for run in layout.glyphRuns() for index in run.glyphIndexes()
    )
