"""The boxes of a whole character, beside what each of their lines is taken for."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QTextBrowser, QWidget

from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character
from gm_tool.play.whole_character import Understood, add_whole, boxes_of, name_and_rest, understand
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.widgets.fields import Notes, TextField
from resources_ui.widgets.layouts import column, row
from resources_ui.widgets.text import Label, shortened
from resources_ui.widgets.wings import wings

_HELP = (
    "Type or paste, one to a line. Each line appears here as it will be added.",
    "A whole sheet with headings, such as “Gear:”, can be pasted into Name or any one box.",
    "End a line with (secret) to keep it from the players.",
)


class SheetBoxes(QWidget):
    def __init__(self, session: Session, character: Callable[[], Character]) -> None:
        super().__init__(wings())
        self._session, self._character = session, character
        # Reading a long paste at every key would hold up the typing.
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self.show_reading)
        self.fields: dict[str, TextField | Notes] = {}
        grid, boxes = QGridLayout(), boxes_of(session.campaign)
        keys: set[str] = set()
        grid.setSpacing(8)
        across, place = 2 if len(boxes) > 3 else 1, 0
        for box in boxes:
            field = (TextField if box.one_line else Notes)(box.title, hint=f"Such as: {box.example}")
            field.textChanged.connect(self.read_soon)
            self.fields[box.title] = field
            span = across if box.one_line or (box is boxes[-1] and not place % across) else 1
            grid.addLayout(_captioned(field, keys), *divmod(place, across), 1, span)
            if isinstance(field, Notes):
                field.setMinimumHeight(theme.em(2))
                field.setMaximumHeight(theme.em(99))
                field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                grid.setRowStretch(place // across, 1)
                grid.setColumnStretch(place % across, 1)
            place += span
        self.reading = QTextBrowser(wings())
        self.reading.setAccessibleName("Understood as")
        self.reading.setTabChangesFocus(True)
        self.reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = row(grid, _captioned(self.reading, keys), on=self, gap=14)
        layout.setStretch(0, 5)
        layout.setStretch(1, 3)
        session.changed.connect(self.read_soon)
        self.show_reading()

    @property
    def value(self) -> dict[str, str]:
        return {
            title: field.toPlainText() if isinstance(field, Notes) else field.text()
            for title, field in self.fields.items()
        }

    def add(self, character: Character) -> Draft:
        return add_whole(self._session.campaign, character, self.value)

    def take(self, pasted: str) -> str:
        """Returns the name at its head. The rest joins the last box, and its headings sort it from there."""
        name, rest = name_and_rest(self._session.campaign, pasted)
        last = list(self.fields.values())[-1]
        if isinstance(last, Notes):
            last.appendPlainText(rest)
            last.moveCursor(QTextCursor.MoveOperation.Start)
        return name

    def read_soon(self) -> None:
        self._pause.start()

    def show_reading(self) -> None:
        try:
            lines = understand(self._session.campaign, self._character(), self.value)
        except Refusal as refusal:
            html = _coloured(str(refusal), "bad")
        else:
            html = _listing(lines) or "".join(_coloured(each, "muted") for each in _HELP)
        scrolled = self.reading.verticalScrollBar().value()
        self.reading.setHtml(html)
        self.reading.verticalScrollBar().setValue(scrolled)


def _captioned(field: QWidget, keys: set[str]) -> QLayout:
    """Alt and the first letter that is still free lead to it."""
    title = field.accessibleName()
    key = next((letter for letter in title if letter.lower() not in keys), title[0])
    keys.add(key.lower())
    label = Label(title.replace(key, f"&{key}", 1), "caption")
    label.setBuddy(field)
    return column(label, field, grow=field, gap=2)


def _listing(lines: list[Understood]) -> str:
    """What cannot be read comes first, where it cannot be scrolled out of sight."""
    parts = [
        _coloured(f"✗ {line.where}, “{shortened(line.typed, 60)}”: {line.problem}", "bad")
        for line in lines
        if line.problem
    ]
    for box, read in groupby((line for line in lines if not line.problem), lambda line: line.box):
        meanings = "<br>".join(escape(shortened(line.meaning, 200)) for line in read)
        parts.append(f"<p style='margin:0 0 5px'><b>{escape(box)}</b><br>{meanings}</p>")
    return "".join(parts)


def _coloured(text: str, colour: str) -> str:
    return f"<p style='margin:0 0 8px; color:{theme.colour(colour).name()}'>{escape(text)}</p>"
