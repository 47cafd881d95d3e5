from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gm_tool.quick.suggestions import Suggestion
from resources_ui import theme
from resources_ui.widgets.tables import Cell, ListModel, TableView, TwoLines
from resources_ui.widgets.text import Press

Candidate = tuple[Suggestion, Press | None]


class SuggestionList(TableView[Candidate]):
    """A child of the window rather than a popup, which would take the keyboard away from the bar."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__("Suggestions", ListModel(bar, [""], _cells), (0,), 2.7)
        self._bar = bar
        self.empty_text = "Nothing matches. F1 lists what the bar understands."
        self.setObjectName("suggestions")
        self.setParent(bar.window())
        self.setItemDelegate(TwoLines(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()

    def offer(self, candidates: list[Candidate]) -> None:
        self.rows.show(candidates)
        self.go_to(0)
        width = min(theme.em(36), self.window().width() - 20)
        corner = self._bar.mapTo(self.window(), QPoint(self._bar.width(), self._bar.height() + 3))
        height = max(1, len(candidates)) * self.verticalHeader().defaultSectionSize() + 8
        self.setGeometry(max(10, corner.x() - width), corner.y(), width, height)
        self.raise_()
        self.show()


def _cells(candidate: Candidate) -> list[Cell]:
    return [Cell(candidate[0].words, aside=candidate[0].effect, faded=candidate[1] is None)]
