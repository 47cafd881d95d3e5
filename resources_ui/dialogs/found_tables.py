"""A price list's tables as they were found: a tick for each, and a role above each column."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from gm_tool.exchange.columns import ROLES
from gm_tool.exchange.layouts import NO_ROW, Layout
from resources_ui import theme
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import Scrolled, holder, row
from resources_ui.widgets.text import Label, shortened
from resources_ui.widgets.wings import wings

_SHOWN = 6  # rows
_ROLES = [("Not read", ""), *((role.title().replace("Written", "As written"), role) for role in ROLES)]


class FoundTables(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(wings())
        self.ticks: dict[int, bool] = {}
        self.roles: list[tuple[int, int, str]] = []
        self._changed, self._layouts = changed, list[Layout]()
        self._columns: list[tuple[Dropdown[str], list[Label]]] = []
        self.list = QListWidget(self)
        self.list.setAccessibleName("Tables")
        self.list.setFixedWidth(theme.em(14))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_table)
        self.list.itemChanged.connect(self._ticked)
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        scrolled = Scrolled(holder(self._grid))
        scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        row(self.list, scrolled, on=self, grow=scrolled)

    def show_layouts(self, layouts: list[Layout], wanted: int | None) -> None:
        self._layouts = layouts
        with QSignalBlocker(self.list):
            if self.list.count() != len(layouts):
                self.list.clear()
                self.list.addItems([""] * len(layouts))
            for at, layout in enumerate(layouts):
                item, name = self.list.item(at), shortened(layout.title or str(layout.header) or "Table")
                item.setText(f"{at + 1}. {name}" + f" ({layout.left_out})" * bool(layout.left_out))
                item.setCheckState(Qt.CheckState.Unchecked if layout.left_out else Qt.CheckState.Checked)
            if wanted is not None or self.list.currentRow() < 0:
                first = next((at for at, each in enumerate(layouts) if not each.left_out), 0)
                self.list.setCurrentRow(first if wanted is None else wanted)
        self._show_table()

    def _show_table(self) -> None:
        if not self._layouts:
            return
        layout = self._layouts[self.list.currentRow()]
        for at in layout.span[len(self._columns) :]:
            role = Dropdown(f"Role of column {at + 1}", _ROLES)
            role.activated.connect(partial(self._role_chosen, at))
            cells = [Label(role="strong"), *(Label() for _ in range(_SHOWN))]
            for line, widget in enumerate([role, *cells]):
                self._grid.addWidget(widget, line, at)
            self.setTabOrder(self._columns[-1][0] if at else self.list, role)
            self._columns.append((role, cells))
        rows = [layout.header, *layout.body[:_SHOWN], *[NO_ROW] * _SHOWN]
        for at, (role, cells) in enumerate(self._columns):
            role.offer(_ROLES, next((its for its, where in layout.columns.items() if where == at), ""))
            role.setVisible(at in layout.span and at not in layout.grid)
            for cell, each in zip(cells, rows, strict=False):
                cell.setText(shortened(" ".join(each.at(at).split()), 26))

    def _ticked(self, item: QListWidgetItem) -> None:
        self.ticks[self.list.row(item)] = item.checkState() == Qt.CheckState.Checked
        self._changed()

    def _role_chosen(self, at: int, _: int) -> None:
        self.roles.append((self.list.currentRow(), at, self._columns[at][0].value))
        self._changed()
