"""A price list's tables as they were found: each with a tick, and a choice wherever there was a guess."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from gm_tool.exchange.columns import ROLES
from gm_tool.exchange.layouts import NO_ROW, Layout, Shape
from gm_tool.words import listed
from resources_ui import theme
from resources_ui.widgets.fields import Dropdown
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row
from resources_ui.widgets.text import Label, shortened
from resources_ui.widgets.wings import wings

_SHOWN, _HEADERS = 5, 15  # rows
_ROLES = [("Not read", ""), *((role.title().replace("Written", "As written"), role) for role in ROLES)]


class FoundTables(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(wings())
        self.ticks: dict[int, bool] = {}
        self.roles: list[tuple[int, int, str]] = []
        self.categories: dict[int, str | None] = {}
        self.shapes: dict[int, Shape] = {}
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
        self._category = Dropdown[str | None]("Category of the table")
        self._header, self._starts = Dropdown[int]("Header"), Dropdown[tuple[int, ...]]("Lists side by side")
        self._category.activated.connect(self._category_chosen)
        self._header.activated.connect(self._shape_chosen)
        self._starts.activated.connect(self._shape_chosen)
        table = column(row(self._header, self._starts, self._category, STRETCH), scrolled, grow=scrolled)
        row(self.list, table, on=self, grow=table)

    def show_layouts(self, layouts: list[Layout], wanted: int | None) -> None:
        self._layouts = layouts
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
            if wanted is not None or self.list.currentRow() < 0:
                first = next((at for at, each in enumerate(layouts) if not each.left_out), 0)
                self.list.setCurrentRow(first if wanted is None else wanted)
        self._show_table()

    def _show_table(self) -> None:
        if not self._layouts:
            return
        layout = self._layouts[self.list.currentRow()]
        self._offer_choices(layout)
        for at in layout.span[len(self._columns) :]:
            role = Dropdown(f"Role of column {at + 1}", _ROLES)
            role.activated.connect(partial(self._role_chosen, at))
            cells = [Label(role="strong"), *(Label() for _ in range(_SHOWN))]
            for line, widget in enumerate([role, *cells]):
                self._grid.addWidget(widget, line, at)
            self.setTabOrder(self._columns[-1][0] if at else self._category, role)
            self._columns.append((role, cells))
        rows = [layout.header, *layout.body[:_SHOWN], *[NO_ROW] * _SHOWN]
        for at, (role, cells) in enumerate(self._columns):
            role.offer(_ROLES, next((its for its, where in layout.columns.items() if where == at), ""))
            role.setVisible(at in layout.span and at not in layout.grid)
            for cell, each in zip(cells, rows, strict=False):
                cell.setText(shortened(" ".join(each.at(at).split()), 26))

    def _offer_choices(self, layout: Layout) -> None:
        rows = {row.number: row for row in [*layout.rows[:_HEADERS], layout.header] if row.number}
        headers = [(shortened(f"Header: {row}", 30), number) for number, row in rows.items()]
        self._header.offer([("No header", 0), *headers], layout.shape.header)
        # A second list may start anywhere. Further ones are taken to be as wide as the first.
        second = range(2, layout.width - 1)
        cuts = {*((at,) for at in second), *(tuple(range(at, second.stop, at)) for at in second)}
        found = layout.shape.starts
        self._starts.offer([(_in_words(it), it) for it in sorted({(), found, *cuts})], found)
        titles = [(shortened(f"All in {it}", 30), it) for it in dict.fromkeys(reversed(layout.titles))]
        self._category.offer([("Categories as found", None), *titles, ("No category", "")], layout.category)
        self._category.setEnabled(layout.grouping is None)

    def _shape_chosen(self) -> None:
        block, shape = (
            self._layouts[self.list.currentRow()].block,
            Shape(self._header.value, self._starts.value),
        )
        own = [at for at, layout in enumerate(self._layouts) if layout.block == block]
        if shape.starts != self._layouts[own[0]].shape.starts:
            # The block's tables are new ones. Those below keep what was chosen for them, under new numbers.
            more = len(shape.starts) + 1 - len(own)
            moved = {at: at + more * (at > own[0]) for at in range(len(self._layouts)) if at not in own}
            self.ticks = {moved[at]: it for at, it in self.ticks.items() if at in moved}
            self.categories = {moved[at]: it for at, it in self.categories.items() if at in moved}
            self.roles = [(moved[at], column, role) for at, column, role in self.roles if at in moved]
            self.list.setCurrentRow(own[0])
        self.shapes[block] = shape
        self._changed()

    def _category_chosen(self) -> None:
        self.categories[self.list.currentRow()] = self._category.value
        self._changed()

    def _ticked(self, item: QListWidgetItem) -> None:
        self.ticks[self.list.row(item)] = item.checkState() == Qt.CheckState.Checked
        self._changed()

    def _role_chosen(self, at: int, _: int) -> None:
        self.roles.append((self.list.currentRow(), at, self._columns[at][0].value))
        self._changed()


def _in_words(starts: tuple[int, ...]) -> str:
    columns = listed([str(at + 1) for at in (0, *starts)], "and")
    return shortened(f"Lists from columns {columns}", 34) if starts else "One list"
