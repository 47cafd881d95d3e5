from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from gm_tool.views.ledger import LedgerRow
from resources_ui import theme
from resources_ui.widgets.wings import wings


class PickedLine(QPlainTextEdit):
    """The picked line in full. It keeps its room while empty, so that no line moves from under the mouse."""

    def __init__(self) -> None:
        super().__init__(wings())
        self.setAccessibleName("The picked line")
        self.setPlaceholderText("Pick a line to read it in full, and to see how things stood then.")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_line(self, told: LedgerRow | None) -> None:
        lines = [" · ".join(filter(None, [told.text, told.change])), told.notes] if told else []
        if (text := "\n".join(filter(None, lines))) != self.toPlainText():
            self.setPlainText(text)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(20), 2 * self.fontMetrics().lineSpacing() + 26)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
