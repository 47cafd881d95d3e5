from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gm_tool.model.records import HIGHEST_LEVEL, Cost, Renewal
from gm_tool.model.secrets import is_ticked
from gm_tool.stats import Stat
from gm_tool.views.verdicts import AtLevel, Judge
from gm_tool.wealth import lasting
from gm_tool.wealth.sheet import SPENDING_REMINDER
from gm_tool.wealth.shopping_steps import Shop
from gm_tool.words import capitalised
from resources_ui import dialogs, theme
from resources_ui.commands.buttons import button_for
from resources_ui.commands.chart import PASTE
from resources_ui.commands.party import ADD_CHARACTER
from resources_ui.commands.table import offers_for, on_toolbar
from resources_ui.dialogs.file_pickers import dropped_file
from resources_ui.session import Session
from resources_ui.tabs.cost_chart.browser import ChartBrowser
from resources_ui.tabs.cost_chart.purchase_panel import PurchasePanel
from resources_ui.tabs.cost_chart.waiting import waiting_rows
from resources_ui.tabs.live import Live
from resources_ui.widgets.card_row import CardRow
from resources_ui.widgets.cards import Card
from resources_ui.widgets.fields import Number
from resources_ui.widgets.layouts import MARGIN, STRETCH, Panel, Scrolled, column, row
from resources_ui.widgets.text import Button, Label, MenuButton, Offers, shortened


class CostChartTab(Live):
    needs_campaign = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAcceptDrops(True)
        self._just_settled = False  # and nothing picked since, so one Enter too many begins no purchase
        self.panel = PurchasePanel(session)
        self.browser = ChartBrowser(session)
        self.browser.search.installEventFilter(self)
        self.browser.table.offers = self._table_offers
        self.other = Button("Other…", self._make_up, tip="Buy something that is not on the chart")
        self.chart_menu = MenuButton("Edit chart", self._chart_offers)
        self.browser.tools.addWidget(self.other)
        self.browser.tools.addWidget(self.chart_menu)

        self.level = Number("Resources level", 2, 0, HIGHEST_LEVEL)
        self.add = button_for(session, ADD_CHARACTER, "Add a character to buy things…", "primary")
        reminder = Card()
        reminder.show_rows(
            [CardRow(Stat(case, detail=rule, strong=True)) for case, rule in SPENDING_REMINDER]
        )
        self.lookup = Panel()
        asked = row(Label("For Resources level", "strong"), self.level, STRETCH, margin=6)
        column(asked, Scrolled(reminder), self.add, on=self.lookup, margin=MARGIN)
        self.waiting = Card(framed=True)
        left = column(self.browser, self.waiting, grow=self.browser)
        row(left, self.panel, self.lookup, on=self, grow=left, margin=MARGIN, gap=MARGIN)

        self.level.valueChanged.connect(self.refresh)
        self.panel.purse_changed.connect(self.refresh)
        self.panel.ended.connect(self._ended)
        session.shopping.connect(self._changed)
        self.browser.picked.connect(self._picked)
        self.browser.table.clicked.connect(self._picked)
        self.browser.chosen.connect(self._chosen)

    def follow_window(self) -> None:
        # The panel's widest row, with room for a scroll bar.
        needed = self.panel.options.ticks.minimumSize().width() + 2 * MARGIN + 18
        for side in (self.panel, self.lookup):
            side.setFixedWidth(max(needed, min(theme.em(26), self.window().width() * 2 // 5)))

    def refresh(self) -> None:
        if self.panel.settling:
            return
        character, opened = self.session.character, self.session.opened is not None
        self.follow_window()
        self.panel.setVisible(character is not None)
        self.lookup.setVisible(character is None)
        self.other.setVisible(character is not None)
        self.chart_menu.setVisible(opened)
        self.add.setVisible(opened)
        judge: Judge = AtLevel(self.level.value())
        if character:
            self.panel.refresh()
            judge = self.panel.means(character.id)
        self.browser.refresh(judge, f"For {shortened(character.name, 20) if character else 'that level'}")
        waiting = waiting_rows(self.session, self._resume, self._buy_again) if character else []
        self.waiting.show_rows(waiting)
        self.waiting.setVisible(bool(waiting))

    def shop(self, shop: Shop) -> None:
        self.catch_up()
        if shop.buyer and self._held_up():
            return
        self.panel.start_afresh()
        self.refresh()
        if shop.buyer and not shop.cost.id:
            dialogs.costs.make_up(self.session, shop.cost, partial(self._made_up, quantity=shop.quantity))
            return
        self.browser.reveal(shop.cost)
        self.browser.table.setFocus()
        self._picked()
        if shop.buyer:
            # Another place's goods are not listed here.
            self.panel.show_item(self.browser.current or shop.cost)
            self.panel.options.quantity.setValue(shop.quantity)
        if shop.purchase and shop.purchase.secret:
            self.panel.options.secret.setChecked(True)
            self.panel.refresh()
        if shop.route:
            self.panel.choose(shop.route)
        if shop.outright:
            self.panel.buy_now()
        elif shop.buyer:
            self.panel.begin()

    def search_field(self) -> QLineEdit:
        return self.browser.search

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            PASTE.press(self.session)()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Cells pasted into the search box are a price list, not a query."""
        pasted = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if (
            pasted
            and event.type() == QEvent.Type.KeyPress
            and "\n" in QGuiApplication.clipboard().text().strip()
        ):
            PASTE.press(self.session)()
            return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        path = dropped_file(event)
        event.setAccepted(path.suffix.lower() != ".json" if path else event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        source: Path | str = dropped_file(event) or event.mimeData().text()
        self.session.attempt(partial(dialogs.price_list.import_price_list, self.session, source))

    def _held_up(self) -> bool:
        """Keeps the focus off Buy, where a key meant for another purchase would settle this one."""
        session = self.session
        if hold := session.open_rolls.hold_on(session.campaign, session.selected) if session.selected else "":
            session.said.emit(hold, "")
            if self.panel.isAncestorOf(self.window().focusWidget()):
                self.browser.table.setFocus()
        return bool(hold)

    def _resume(self, buyer: int) -> None:
        self.session.select(buyer)
        self.panel.begin()

    def _buy_again(self, offer: Renewal) -> None:
        campaign = self.session.campaign
        self.session.select(offer.owner or self.session.someone.id)
        if not self._held_up():
            self.panel.start_afresh()
            self.panel.options.secret.setChecked(is_ticked(campaign, offer.was))
            self._made_up(lasting.cost_again(campaign, offer), offer.quantity)
            self.panel.buy_now()

    def _picked(self) -> None:
        self._just_settled = False
        if self.session.opened:
            self.panel.show_item(self.browser.current)

    def _ended(self) -> None:
        self.browser.table.setFocus()
        self._picked()
        self.session.shopping.emit()
        self._just_settled = True

    def _chosen(self) -> None:
        if self._just_settled or self._held_up():
            return
        if self.session.character and self.browser.current:
            self._picked()
            self.panel.begin()
        elif self.session.character:
            self._make_up()

    def _make_up(self) -> None:
        if self._held_up():
            return
        listed = self.browser.current and self.browser.current.id
        name = "" if listed else capitalised(self.browser.search.value)
        dialogs.costs.make_up(self.session, Cost(name=name, level=2), self._made_up)

    def _made_up(self, cost: Cost, quantity: int = 1) -> None:
        self.browser.table.go_to(-1)
        self.panel.show_item(cost)
        self.panel.options.quantity.setValue(quantity)
        self.panel.refresh()
        self.panel.begin()

    def _line_offers(self) -> Offers:
        """For the line as it is stored: a local price must never be written back as the usual one."""
        cost = self.browser.current
        return (
            offers_for(self.session, self.session.market.usual(cost)) if cost and self.session.opened else []
        )

    def _table_offers(self) -> Offers:
        return [*self._line_offers(), ("Sort by this column", self.browser.sort_by_current_column)]

    def _chart_offers(self) -> Offers:
        session = self.session
        general = [(each.name, each.press(session)) for each in on_toolbar("chart") if each.applies(session)]
        return [*self._line_offers(), *general]
