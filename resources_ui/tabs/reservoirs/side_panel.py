from functools import partial

from gm_tool.model.records import Reservoir
from gm_tool.reservoirs import using
from gm_tool.reservoirs.daily import SupplyRow
from gm_tool.stats import Stat
from gm_tool.views.ledger import lately
from gm_tool.words import percent
from resources_ui import dialogs
from resources_ui.commands.reservoirs import all_use_one
from resources_ui.commands.table import offers_for
from resources_ui.session import Session
from resources_ui.tabs.reservoirs.row_panel import RowPanel
from resources_ui.widgets.card_row import CardRow, caption
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import MARGIN, STRETCH, Panel, Scrolled, column, holder, row
from resources_ui.widgets.plots import Bars
from resources_ui.widgets.text import Button, Label, MenuButton, Offers


class ReservoirPanel(Panel):
    """The selected reservoir or row: its forecast, and what has happened to it lately."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.reservoir: Reservoir | None = None
        self.supply: SupplyRow | None = None
        self._whole_row = False
        self.title, self.sentence = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.plot = Bars("Chance that it lasts this many portions")
        self._forecast = holder(
            column(Label(self.plot.accessibleName(), "caption", wrap=True), self.plot, gap=4)
        )
        self.use = Button("Use a portion", self.use_portion, "primary")
        self.other_way = Button("Type real dice", self._the_other_way)
        self.everyone = Button("All use one", self._everyone)
        self.more = MenuButton("More", self.offers)
        self.row = RowPanel(session, self.offers)
        self.lately = Card()
        buttons = column(row(self.use, self.other_way, gap=6), row(self.everyone, self.more, gap=6), gap=6)
        heading = column(self.title, self.sentence, gap=2)
        self._alone = holder(column(heading, self._forecast, buttons, gap=10))
        body = column(self._alone, self.row, self.lately, STRETCH, gap=10)
        column(Scrolled(holder(body)), on=self, margin=MARGIN)

    def show_row(self, supply: SupplyRow, days: int, reservoir: Reservoir, *, whole: bool) -> None:
        """`reservoir` is the selected one, or if the row is selected `whole`, the one that stands for it."""
        self.reservoir, self.supply, self._whole_row = reservoir, supply, whole
        self._alone.hide()
        self.row.show_row(supply, days)
        self.row.show()
        self._show_past(reservoir)

    def show_reservoir(self, reservoir: Reservoir, supply: SupplyRow | None = None) -> None:
        campaign = self.session.campaign
        self.reservoir, self.supply, self._whole_row = reservoir, supply, False
        self.row.hide()
        self._alone.show()
        user = using.roller_of(campaign, reservoir, self.session.character)
        forecast = using.forecast(campaign, reservoir, user)
        self.title.setText(using.title_of(campaign, reservoir))
        risk = f" Each costs a die {percent(forecast.loss)} of the time." if reservoir.dice else ""
        who = f" {user.name} is using it." if user and reservoir.owner is None else ""
        self.sentence.setText(f"{forecast}{risk}{who}")
        self.plot.show_bars(forecast.bars())
        self._forecast.setVisible(bool(reservoir.dice))
        self.use.relabel("Spend…" if reservoir.general else "Use a portion")
        self.other_way.relabel("Roll for me" if campaign.settings.real_dice else "Type real dice")
        for button in (self.other_way, self.everyone):
            button.setVisible(not reservoir.general)
        self._show_past(reservoir)

    def _show_past(self, reservoir: Reservoir) -> None:
        campaign = self.session.campaign
        # Under the whole row's forecast, a line must say whose it is.
        reader = reservoir.owner if self.row.isHidden() else None
        rows = [
            CardRow(
                Stat(row.text, detail=" · ".join(filter(None, [row.date, row.dice and f"dice: {row.dice}"])))
            )
            for row in lately(campaign, self.session.document.journal, reservoir.id, reader)
        ]
        self.lately.show_rows([caption("Lately"), *rows] if rows else [])

    def use_portion(self, typing: bool | None = None) -> None:
        if self.reservoir:
            self.session.attempt(partial(dialogs.reservoirs.use_one, self.session, self.reservoir, typing))

    def offers(self) -> Offers:
        own = [] if self._whole_row else offers_for(self.session, self.reservoir)
        return own + offers_for(self.session, self.supply)

    def everyone_uses(self, name: str) -> None:
        self.session.attempt(partial(all_use_one, self.session, SupplyRow(name)))

    def _everyone(self) -> None:
        if self.reservoir:
            self.everyone_uses(self.reservoir.name)

    def _the_other_way(self) -> None:
        self.use_portion(not self.session.campaign.settings.real_dice)
