from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from gm_tool.model.records import Cost, Place
from gm_tool.stats import Tag
from gm_tool.views.verdicts import AtLevel, Judge
from gm_tool.wealth import chart
from gm_tool.wealth.places import Market, places_of
from resources_ui import theme
from resources_ui.commands.buttons import button_for
from resources_ui.commands.chart import EDIT_PLACE
from resources_ui.session import Session
from resources_ui.tabs.cost_chart.models import CostEditing, CostGrid, CostList
from resources_ui.tabs.cost_chart.shelf import HIDDEN, Shelf, sort_key
from resources_ui.widgets.fields import Dropdown, TextField, Tick
from resources_ui.widgets.layouts import column, holder, row
from resources_ui.widgets.tables import TableView
from resources_ui.widgets.text import Button, ElidedLabel, Label, Offers, pop_up, shortened
from resources_ui.widgets.wings import wings

_VERDICT = 4  # its column


class ChartBrowser(QWidget):
    """Search, filters, list and grid."""

    picked = Signal()  # `current` is another cost
    chosen = Signal()  # Enter

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self.shelf = Shelf(session)
        self._judge: Judge = AtLevel(0)
        self._verdict_heading = ""
        self._listing = False

        self.search = TextField("Search costs", hint="Search costs")
        self.search.installEventFilter(self)
        self.category: Dropdown[str | None] = Dropdown("Category")
        self.affordable = Tick("Can afford")
        self.view = Button("Grid", self._flip, tip="Switch between the list and the level-by-difficulty grid")
        self.tools = row(self.search, self.category, self.affordable, self.view, grow=self.search)
        self.place: Dropdown[Place | None] = Dropdown("Prices in")
        self.place_notes = ElidedLabel(role="muted")
        self.edit_place = button_for(session, EDIT_PLACE, "Notes…", "link")
        self._places = holder(
            row(
                Label("Prices in", "muted"),
                self.place,
                self.place_notes,
                self.edit_place,
                grow=self.place_notes,
            )
        )
        self.table = TableView("Costs", CostList(self, self.shelf, self._verdict), (0, 8.2, 3.6, 5.2, 15.5))
        self.table.setItemDelegate(CostEditing(self.table, session))
        self.table.setEditTriggers(TableView.EditTrigger.DoubleClicked | TableView.EditTrigger.EditKeyPressed)
        self.table.doubleClicked.disconnect()
        self.table.empty_text = "Nothing on the chart matches."
        self.table.marks_cell = True
        self._header = self.table.horizontalHeader()
        self._header.setSectionsClickable(True)
        self._header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._header.setSortIndicatorShown(True)
        self._header.setSortIndicatorClearable(True)
        self.grid: CostGrid | None = None
        self._views = QStackedWidget()
        self._views.addWidget(self.table)
        self._second_row = row(self._places, grow=self._places)
        column(self.tools, self._second_row, self._views, on=self, gap=10)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.chosen)
        self.category.currentIndexChanged.connect(self._search)
        self.affordable.clicked.connect(self._list_again)
        self._header.sortIndicatorChanged.connect(self._list_again)
        self.place.activated.connect(lambda: session.browse(self.place.value))
        self.table.moved.connect(self._moved)
        self.table.chosen.connect(self.chosen)
        QShortcut(
            Qt.Key.Key_Escape, self.search, self.search.clear, context=Qt.ShortcutContext.WidgetShortcut
        )

    @property
    def current(self) -> Cost | None:
        return self.table.current

    def refresh(self, judge: Judge, verdict_heading: str) -> None:
        self._judge, self._verdict_heading = judge, verdict_heading
        was_in = self.shelf.market and self.shelf.market.place
        changed = self.shelf.catch_up()
        self._show_places()
        if not changed:
            if self.affordable.isChecked() or self._header.sortIndicatorSection() == _VERDICT:
                self._list_again()
            else:
                self._show(self.table.rows.things)
            return
        costs = self.shelf.lines
        options: list[tuple[str, str | None]] = [("All categories", None)]
        options += [(shortened(name, 28), name) for name in chart.categories(costs)]
        if any(cost.hidden for cost in costs):
            options.append(("Hidden entries", HIDDEN))
        self.category.offer(options, self.category.value if self.category.count() else None)
        was, matches = self.current, self._sorted(self._matches())
        # An edited line keeps its place until the next search, rather than jump from under the mouse.
        if was_in is (self.shelf.market and self.shelf.market.place):
            places = {cost.id: place for place, cost in enumerate(self.table.rows.things)}
            if places.keys() == {cost.id for cost in matches}:
                matches.sort(key=lambda cost: places[cost.id])
        self._show(matches)
        self._go_to(was)

    def reveal(self, cost: Cost) -> None:
        if self._row_of(cost) is None:
            self.category.setCurrentIndex(0)
            self.affordable.setChecked(False)
            self.search.setText("" if cost.id or cost in self.shelf.lines else cost.name)
            self._search()
        at = self._row_of(cost)
        self.table.go_to(-1 if at is None else at)

    def sort_by_current_column(self) -> None:
        """Then backwards, then as at first, as clicks on its heading do."""
        at, header, up = max(0, self.table.currentIndex().column()), self._header, Qt.SortOrder.AscendingOrder
        if header.sortIndicatorSection() != at:
            header.setSortIndicator(at, up)
        elif header.sortIndicatorOrder() == up:
            header.setSortIndicator(at, Qt.SortOrder.DescendingOrder)
        else:
            header.setSortIndicator(-1, up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where it is narrow two tools step down a row, or there would be no room to search."""
        roomy = self.width() >= theme.em(40)
        if roomy != (self.tools.indexOf(self.affordable) >= 0):
            for at, each in enumerate((self.affordable, self.view), 2):
                (self._second_row if roomy else self.tools).removeWidget(each)
                self.tools.insertWidget(at, each) if roomy else self._second_row.addWidget(each)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in arrows:
            return QApplication.sendEvent(self._views.currentWidget() or self.table, event)
        return False

    def _verdict(self, cost: Cost) -> Tag:
        return (
            Tag("Hidden")
            if cost.hidden
            else Tag("Not sold here")
            if self.shelf.lacks(cost)
            else self._judge.tag(cost)
        )

    def _show_places(self) -> None:
        places = places_of(self.session.campaign) if self.session.opened else []
        self._places.setVisible(bool(places))
        if places:
            here, shown = Market.here(self.session.campaign).place, self.session.market.place
            options = [
                (shortened(each.name, 30) + " (the party is here)" * (each == here), each) for each in places
            ]
            self.place.offer([("Anywhere: the usual prices", None), *options], shown)
            self.place_notes.setText(shortened(shown.gm_notes, 600) if shown else "")
            self.edit_place.setVisible(shown is not None)

    def _matches(self) -> list[Cost]:
        costs = self.shelf.matches(self.search.text(), self.category.value)
        if self.affordable.isChecked():
            return [cost for cost in costs if self._judge.affords(cost) and not self.shelf.lacks(cost)]
        return costs

    def _sorted(self, costs: list[Cost]) -> list[Cost]:
        if (column := self._header.sortIndicatorSection()) < 0:
            return costs
        backwards = self._header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        return sorted(costs, key=sort_key(column, self._judge), reverse=backwards)

    def _search(self) -> None:
        matches = self._matches()
        self._show(self._sorted(matches))
        self._go_to(matches[0] if matches and self.search.text().strip() else None)

    def _list_again(self) -> None:
        was = self.current
        self._show(self._sorted(self._matches()))
        # What the panel holds is not swapped for a neighbour under the GM's hands.
        if was and self._row_of(was) is not None:
            self._go_to(was)
        else:
            self._go_quietly(-1)

    def _show(self, costs: Sequence[Cost]) -> None:
        self._listing = True
        self.table.rows.show(costs, [*self.table.rows.headings[:-1], self._verdict_heading])
        if self.grid and self._views.currentWidget() is self.grid:
            self.grid.show_costs([cost for cost in costs if not self.shelf.lacks(cost)])
        self._listing = False

    def _row_of(self, cost: Cost) -> int | None:
        """Its price may have changed. Lines with no id are the pack's, or the standard chart's."""
        rows = enumerate(self.table.rows.things)
        return next((at for at, each in rows if each.id == cost.id and (cost.id or each == cost)), None)

    def _go_to(self, cost: Cost | None) -> None:
        """To this cost if it is listed, and otherwise to the top."""
        self._go_quietly((cost and self._row_of(cost)) or 0)
        self.picked.emit()

    def _go_quietly(self, row: int) -> None:
        self._listing = True
        self.table.go_to(row)
        self._listing = False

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
        if self.grid and (costs := self.grid.costs):
            self.reveal(costs[0])
            if len(costs) > 1:
                corner = self.grid.viewport().mapToGlobal(
                    self.grid.visualRect(self.grid.currentIndex()).bottomLeft()
                )
                choices: Offers = [(cost.name, partial(self.reveal, cost)) for cost in costs[:24]]
                if len(costs) > len(choices):
                    choices.append((f"{len(costs) - len(choices):,} more in the list", self._flip))
                pop_up(self, choices, corner)
