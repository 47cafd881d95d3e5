"""Keys are written as on a PC everywhere else. This gives the ones that this system has, and their names."""

import re
import sys
from collections.abc import Iterable

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

MAC = sys.platform == "darwin"
EDIT_CELL, FULL_SCREEN, HELP = "F2", "F11", "F1"

# A Mac's top row sets the brightness and the volume. There, Qt takes Ctrl for Command and Meta for Control.
_ON_A_MAC = {
    HELP: "Ctrl+/",
    EDIT_CELL: "Ctrl+Return",
    "F7": "Ctrl+7",
    "F8": "Ctrl+8",
    "F9": "Ctrl+9",
    FULL_SCREEN: "Ctrl+Meta+F",
}
IN_PROSE = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:\w+|,)|\bF(?:1[0-2]|[1-9])\b")


def bound(keys: Iterable[str]) -> list[QKeySequence]:
    """The first is the one to show. A function key goes on working on a Mac, with fn."""
    return [QKeySequence(each) for each in dict.fromkeys(it for key in keys for it in (_own(key), key))]


def pressed(event: QKeyEvent, key: str) -> bool:
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return QKeySequence(QKeyCombination(held, Qt.Key(event.key()))) in bound([key])


def named(text: str) -> str:
    """A hint or a page of the manual, with each key as this system writes it."""
    return IN_PROSE.sub(lambda found: _spelt(QKeySequence(_own(found[0]))), text)


def _own(key: str) -> str:
    # To Qt, Enter is the one on the keypad, which a Mac writes differently and a laptop lacks.
    return _ON_A_MAC.get(key, key).replace("Enter", "Return") if MAC else key


def _spelt(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)
