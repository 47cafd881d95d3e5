from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_tool.errors import Refusal
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.daily import SupplyRow
from gm_tool.reservoirs.party_forecast import PartyForecast
from gm_tool.stats import Stat, secret_tag, tags
from gm_tool.views.month import coming_within
from gm_tool.words import dice, percent
from resources_ui.commands import reservoirs as commands
from resources_ui.session import Session
from resources_ui.tabs.editable import editable
from resources_ui.tabs.reservoirs.shelves import chance_tone
from resources_ui.widgets.card_row import caption, quiet
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import column, holder, row
from resources_ui.widgets.plots import Curves
from resources_ui.widgets.text import Button, Label, MenuButton, Offers, restyle, shortened
from resources_ui.widgets.wings import wings

_ON_THE_WAY, _REFILLS = 4, 10


class _Figure(QWidget):
    def __init__(self) -> None:
        super().__init__(wings())
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setObjectName("figure")
        self._number, self._words = Label(role="display"), Label(wrap=True)
        column(self._number, self._words, on=self, margin=8, gap=0)

    def show_chance(self, chance: float, words: str) -> None:
        self._number.setText(percent(chance))
        self._words.setText(words)
        for widget in (self, self._number, self._words):
            restyle(widget, "tone", chance_tone(chance))


class RowPanel(QWidget):
    """The party's forecast for one supply, and what can be done to all of it at once."""

    def __init__(self, session: Session, offers: Callable[[], Offers]) -> None:
        super().__init__(wings())
        self.session = session
        self._row = SupplyRow("")
        self.title, self.advice = Label(role="title", wrap=True), Label(wrap=True)
        self._apart, self._pooled = _Figure(), _Figure()
        self.plot = Curves("Chance that nobody runs dry, by days")
        figures = row(self._apart, self._pooled)
        figures.setStretch(0, 1)
        figures.setStretch(1, 1)
        self._forecast = holder(column(figures, self.plot))
        self._daily = self._button("Use daily", commands.use_daily)
        self._other_way = self._button("Real dice…", self._the_other_way)
        self._way = Card()
        buttons = column(
            row(self._button("All use one", commands.all_use_one), self._other_way, gap=6),
            row(
                self._button("Share out evenly", commands.share_out),
                MenuButton("Refill everyone", self._refills),
                gap=6,
            ),
            row(self._daily, MenuButton("More", offers), gap=6),
            gap=6,
        )
        column(self.title, self._forecast, self.advice, buttons, self._way, on=self)

    def show_row(self, supply: SupplyRow, days: int) -> None:
        campaign, self._row = self.session.campaign, supply
        self._daily.relabel("Daily use…" if supply.daily else "Use daily")
        self._other_way.relabel("Roll for me" if campaign.settings.real_dice else "Real dice…")
        try:
            self._show_forecast(PartyForecast.of(campaign, supply.name, days))
        except Refusal as refusal:
            self.title.setText(shortened(supply.name, 80))
            self.advice.setText(str(refusal))
            self._forecast.hide()
        ahead = coming_within(campaign, range(campaign.today + 1, campaign.today + days + 1))
        lines = [
            editable(
                self.session,
                Stat(
                    f"Day {day - campaign.today} · {each.text}",
                    each.record,
                    tags=tags(secret_tag(each.secret)),
                ),
            )
            for day, each in ahead[:_ON_THE_WAY]
        ]
        more = [quiet(f"And {len(ahead) - _ON_THE_WAY:,} more.")] * (len(ahead) > _ON_THE_WAY)
        self._way.show_rows([caption("On the way"), *lines, *more] if ahead else [])

    def _show_forecast(self, forecast: PartyForecast) -> None:
        self.title.setText(shortened(forecast.question, 80))
        self.advice.setText(forecast.advice)
        self._apart.show_chance(
            forecast.everyone, "that it lasts" if forecast.is_pooled else "that nobody runs dry"
        )
        self._pooled.show_chance(forecast.pooled, "if they pool it")
        self._pooled.setVisible(not forecast.is_pooled)
        curve = forecast.curve()
        lines = [("as it is", "bad", [each.everyone for each in curve])]
        lines += [] if forecast.is_pooled else [("pooled", "good", [each.pooled for each in curve])]
        self.plot.show_curves([each.days for each in curve], lines, forecast.days)
        self._forecast.show()

    def _refills(self) -> Offers:
        """The likely amounts are one click, where the form would be a number and Enter."""
        session, supply = self.session, self._row
        least = 0
        with suppress(Refusal):  # the form says why
            least = min(each.dice for each in rows.at_hand(session.campaign, supply.name))
        amounts: Offers = [
            (f"To {dice(count)}", session.acting(rows.refill_everyone, supply.name, count))
            for count in range(least + 1, least + 1 + _REFILLS)
        ]
        return [
            *amounts,
            ("Other…", lambda: session.attempt(partial(commands.refill_everyone, session, supply))),
        ]

    def _button(self, text: str, run: Callable[[Session, SupplyRow], None]) -> Button:
        return Button(text, lambda: self.session.attempt(partial(run, self.session, self._row)))

    @staticmethod
    def _the_other_way(session: Session, supply: SupplyRow) -> None:
        commands.all_use_one(session, supply, typing=not session.campaign.settings.real_dice)
