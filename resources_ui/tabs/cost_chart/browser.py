from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QApplication, QStackedWidget

from gm_tool.model.records import Cost
from gm_tool.search import SearchIndex
from gm_tool.stats import Tag
from gm_tool.wealth import chart
from resources_ui.session import Session
from resources_ui.tabs.cost_chart.models import CostEditing, CostGrid, CostList, Judge
from resources_ui.tabs.live import Live
from resources_ui.widgets.fields import Dropdown, TextField
from resources_ui.widgets.layouts import column, row
from resources_ui.widgets.tables import TableView
from resources_ui.widgets.text import Button, Offers, pop_up, shortened

_HIDDEN = "\0hidden"  # no category can be called this


class ChartBrowser(Live):
    """Search, filter, list and grid."""

    needs_campaign = False
    picked = Signal()  # `current` is another cost
    chosen = Signal()  # Enter

    def __init__(self, session: Session, judge: Judge | None = None) -> None:
        super().__init__(session)
        self.verdict_heading = ""
        self._judge = judge
        self._chart: list[Cost] | None = None
        self._listing = False

        self.search = TextField("Search costs", hint="Search costs")
        self.search.installEventFilter(self)
        self.category: Dropdown[str | None] = Dropdown("Category")
        self.view = Button("Grid", self._flip, tip="Switch between the list and the level-by-difficulty grid")
        self.tools = row(self.search, self.category, self.view, grow=self.search)
        self.table = TableView("Costs", CostList(self, session, self._verdict), (0, 9.5, 3.6, 5.2, 11.5))
        self.table.setItemDelegate(CostEditing(self.table, session))
        self.table.setEditTriggers(TableView.EditTrigger.DoubleClicked | TableView.EditTrigger.EditKeyPressed)
        self.table.doubleClicked.disconnect()
        self.table.setColumnHidden(4, judge is None)
        self.table.empty_text = "Nothing on the chart matches."
        self.table.marks_cell = True
        self.grid: CostGrid | None = None
        self._views = QStackedWidget()
        self._views.addWidget(self.table)
        column(self.tools, self._views, on=self, gap=10)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.chosen)
        self.category.currentIndexChanged.connect(self._search)
        self.table.moved.connect(self._moved)
        self.table.chosen.connect(self.chosen)
        QShortcut(
            Qt.Key.Key_Escape, self.search, self.search.clear, context=Qt.ShortcutContext.WidgetShortcut
        )

    @property
    def current(self) -> Cost | None:
        return self.table.current

    def refresh(self) -> None:
        costs = self.session.chart
        if costs is self._chart:
            self._show(self.table.rows.things)
            return
        self._chart = costs
        options: list[tuple[str, str | None]] = [("All categories", None)]
        options += [(shortened(name, 28), name) for name in chart.categories(costs)]
        if any(cost.hidden for cost in costs):
            options.append(("Hidden entries", _HIDDEN))
        self.category.offer(options, self.category.value if self.category.count() else None)
        was, matches = self.current, self._matches()
        # An edited line keeps its place until the next search, rather than jump from under the mouse.
        places = {cost.id: place for place, cost in enumerate(self.table.rows.things)}
        if places.keys() == {cost.id for cost in matches}:
            matches.sort(key=lambda cost: places[cost.id])
        self._show(matches)
        self._go_to(was.id if was else None)

    def reveal(self, cost: Cost) -> None:
        self.catch_up()
        if cost not in self.table.rows.things:
            self.category.setCurrentIndex(0)
            self.search.clear()
        things = self.table.rows.things
        self.table.go_to(things.index(cost) if cost in things else -1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in arrows:
            return QApplication.sendEvent(self._views.currentWidget() or self.table, event)
        return False

    def _verdict(self, cost: Cost) -> Tag | None:
        return self._judge(cost) if self._judge else None

    def _matches(self) -> list[Cost]:
        category = self.category.value
        if category == _HIDDEN:
            hidden: SearchIndex[Cost] = chart.chart_index(cost for cost in self.session.chart if cost.hidden)
            return hidden.find(self.search.text())
        if self.search.text().strip():
            found = self.session.chart_index.find(self.search.text())
        else:
            found = [cost for cost in self.session.chart if not cost.hidden]
        return found if category is None else [cost for cost in found if cost.category == category]

    def _search(self) -> None:
        self._show(self._matches())
        self._go_to(None)

    def _show(self, costs: Sequence[Cost]) -> None:
        self._listing = True
        self.table.rows.show(costs, [*self.table.rows.headings[:-1], self.verdict_heading])
        if self.grid and self._views.currentWidget() is self.grid:
            self.grid.show_costs(costs)
        self._listing = False

    def _go_to(self, id: int | None) -> None:
        """To this cost if it is listed, and otherwise to the best match."""
        things = self.table.rows.things
        self._listing = True
        self.table.go_to(next((at for at, cost in enumerate(things) if cost.id == id), 0) if id else 0)
        self._listing = False
        self.picked.emit()

    def _moved(self) -> None:
        if not self._listing:
            self.picked.emit()

    def _flip(self) -> None:
        if self.grid is None:
            self.grid = CostGrid(self, self._verdict)
            self.grid.clicked.connect(self._pick_from_grid)
            self.grid.chosen.connect(self._pick_from_grid)
            self.grid.doubleClicked.disconnect()
            self._views.addWidget(self.grid)
        to_grid = self._views.currentWidget() is self.table
        self._views.setCurrentWidget(self.grid if to_grid else self.table)
        self.view.relabel("List" if to_grid else "Grid")
        self._show(self.table.rows.things)

    def _pick_from_grid(self) -> None:
        if self.grid and self._judge and (costs := self.grid.costs):
            self.reveal(costs[0])
            if len(costs) > 1:
                corner = self.grid.viewport().mapToGlobal(
                    self.grid.visualRect(self.grid.currentIndex()).bottomLeft()
                )
                choices: Offers = [(cost.name, partial(self.reveal, cost)) for cost in costs[:24]]
                if len(costs) > len(choices):
                    choices.append((f"{len(costs) - len(choices):,} more in the list", self._flip))
                pop_up(self, choices, corner)
