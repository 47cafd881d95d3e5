"""A price list's tables as they were found: each with a tick, and a choice wherever there was a guess."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from gm_tool.exchange.choices import Mends
from gm_tool.exchange.columns import ROLES
from gm_tool.exchange.layouts import NO_ROW, Layout
from gm_tool.words import listed
from resources_ui import theme
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import Scrolled, column, holder, row
from resources_ui.widgets.text import Label, shortened
from resources_ui.widgets.wings import wings

_SHOWN, _HEADERS = 5, 15  # rows
_ROLES = [("Not read", ""), *((role.title().replace("Written", "As written"), role) for role in ROLES)]


class FoundTables(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(wings())
        self.mends, self._wanted = Mends(), list[int]()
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
        self._header, self._starts = Dropdown[int]("Header"), Dropdown[tuple[int, ...]]("Lists side by side")
        self._category = Dropdown[str | None]("Category of the table")
        choices = (self._header, self._starts, self._category)
        for each in choices:  # equally wide, whatever they hold, or they would move under the mouse
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.activated.connect(partial(self._chosen, each))
        table = column(row(*choices), scrolled, grow=scrolled)
        row(self.list, table, on=self, grow=table)
        self.setEnabled(False)  # till there are tables

    def show_layouts(self, layouts: list[Layout], wanted: list[int]) -> None:
        """`wanted` is the table in question, if any. It is turned to once, so that others can be mended."""
        self._layouts = layouts
        self.setEnabled(True)
        with QSignalBlocker(self.list):
            if self.list.count() != len(layouts):
                shown = min(self.list.currentRow(), len(layouts) - 1)
                self.list.clear()
                self.list.addItems([""] * len(layouts))
                self.list.setCurrentRow(shown)
            for at, layout in enumerate(layouts):
                item, name = self.list.item(at), shortened(layout.title or str(layout.header) or "Table")
                item.setText(f"{at + 1}. {name}" + f" ({layout.left_out})" * bool(layout.left_out))
                item.setCheckState(Qt.CheckState.Unchecked if layout.left_out else Qt.CheckState.Checked)
            if wanted not in ([], self._wanted) or self.list.currentRow() < 0:
                read = [at for at, each in enumerate(layouts) if not each.left_out]
                self.list.setCurrentRow([*wanted, *read, 0][0])
        self._wanted = wanted
        self._show_table()

    @property
    def _shown(self) -> Layout:
        return self._layouts[self.list.currentRow()]

    def _show_table(self) -> None:
        layout = self._shown
        self._offer_choices(layout)
        for at in range(len(self._columns), len(layout.columns)):
            role = Dropdown(f"Role of column {at + 1}", _ROLES)
            role.activated.connect(partial(self._role_chosen, at))
            cells = [Label(role="strong"), *(Label() for _ in range(_SHOWN))]
            for line, widget in enumerate([role, *cells]):
                self._grid.addWidget(widget, line, at)
            self.setTabOrder(self._columns[-1][0] if at else self._category, role)
            self._columns.append((role, cells))
        rows = [layout.header, *layout.body[:_SHOWN], *[NO_ROW] * _SHOWN]
        for at, (role, cells) in enumerate(self._columns):
            role.offer(_ROLES, next((its for its, it in layout.roles.items() if it.at == at), ""))
            role.setVisible(at < len(layout.columns) and at not in layout.grid)
            for cell, each in zip(cells, rows, strict=False):
                cell.setText(shortened(" ".join(each.at(at).split()), 26))

    def _offer_choices(self, layout: Layout) -> None:
        rows = {row.number: row for row in [*layout.rows[:_HEADERS], layout.header] if row.number}
        headers = [(f"Header in row {number}: {row}", number) for number, row in rows.items()]
        self._header.offer([("No header", 0), *headers], layout.header.number)
        # A second list may start anywhere. Further ones are taken to be as wide as the first.
        second = range(2, layout.width - 1)
        cuts = {*((at,) for at in second), *(tuple(range(at, second.stop, at)) for at in second)}
        self._starts.offer([(_in_words(it), it) for it in sorted({(), layout.starts, *cuts})], layout.starts)
        above = (str(row) for row in layout.above if row.filled == 1)
        titles = dict.fromkeys(filter(None, [*above, *reversed(layout.titles), layout.category]))
        options = [(f"All in {it}", it) for it in titles]
        self._category.offer([("Categories as found", None), *options, ("No category", "")], layout.category)
        self._category.setEnabled(layout.grouping is None)

    def _chosen(self, choice: QWidget, _: int) -> None:
        key, mends = self._shown.key, self.mends
        if choice is self._category:
            mends.categories[key] = self._category.value
        else:
            mends.headers[key.block] = self._header.value
            mends.starts[key.block] = self._starts.value
        if choice is self._starts:  # the list that is shown may go
            self.list.setCurrentRow([it.key.block for it in self._layouts].index(key.block))
        self._changed()

    def _ticked(self, item: QListWidgetItem) -> None:
        self.mends.ticks[self._layouts[self.list.row(item)].key] = item.checkState() == Qt.CheckState.Checked
        self._changed()

    def _role_chosen(self, at: int, _: int) -> None:
        self.mends.give(self._shown, at, self._columns[at][0].value)
        self._changed()


def _in_words(starts: tuple[int, ...]) -> str:
    columns = listed([str(at + 1) for at in (0, *starts)], "and")
    return f"Lists start at columns {columns}" if starts else "One list"
