"""The confirmation of a sale, which opens on the gain that the rules offer first."""

from dataclasses import replace

from gm_tool import limits
from gm_tool.model.draft import Draft
from gm_tool.model.sale import Gain, Sale
from gm_tool.play import selling
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, OptionalNumber, TextField
from resources_ui.widgets.layouts import STRETCH, holder, row
from resources_ui.widgets.text import Label


def sell(session: Session, sale: Sale, note: str = "") -> None:
    form = SaleForm(session, sale)
    form.note.setText(note)
    form.commits(form.rule)


class SaleForm(Form):
    def __init__(self, session: Session, sale: Sale) -> None:
        super().__init__(session, f"Sell {sale.item.name}", "Sell", 34)
        campaign, self._item = session.campaign, sale.item
        self._picked: Gain | None = None  # the GM's own choice outlasts a change of terms
        self.gain: Dropdown[Gain] = self.add(Dropdown("In return"))
        self.name = self.add(TextField("Purse"))
        self.amount, self._unit = Number("Amount", 1), Label(role="muted")
        self._amount_row = holder(row(self.amount, self._unit, STRETCH))
        self.add_row("Amount", self._amount_row)
        self.quantity = self.add(Number("Quantity", sale.quantity, 1, sale.item.quantity))
        self.level = self.add(OptionalNumber("Level of the goods", sale.level, limits.LEVEL, "Unknown"))
        sellers = [(each.name, each) for each in selling.sellers(campaign, sale.item)]
        self.seller = self.add(Dropdown("Sold by", sellers, sale.seller))
        self.note = note_field(self)
        self.remarks, self.advice = self.hint(), self.hint(role="small")
        self.reveal(self.quantity, sale.item.quantity > 1)
        self.reveal(self.level, campaign.uses("wealth"))
        self.reveal(self.seller, len(sellers) > 1)
        self._offer()
        for terms in (self.level.valueChanged, self.seller.currentIndexChanged):
            terms.connect(self._offer)
        self.quantity.valueChanged.connect(self._remark)
        self.gain.currentIndexChanged.connect(self._pick)

    def rule(self) -> Draft:
        gain = replace(self.gain.value, amount=self.amount.value(), name=self.name.value)
        return selling.sell(self.session.campaign, self._sale(), gain, self.note.value)

    def _sale(self) -> Sale:
        return Sale(self._item, self.seller.value, self.quantity.value(), self.level.number)

    def _offer(self) -> None:
        gains, picked = selling.gains(self.session.campaign, self._sale()), self._picked
        same = (
            each for each in gains if picked and (each.title, each.record) == (picked.title, picked.record)
        )
        kept = next(same, None)
        self.gain.offer([(each.title, each) for each in gains], kept)
        self.reveal(self.gain, len(gains) > 1)
        if kept is None:
            self._show_terms()
        self._remark()

    def _pick(self) -> None:
        self._picked = self.gain.value
        self._show_terms()

    def _show_terms(self) -> None:
        gain = self.gain.value
        self.name.setText(gain.name or "")
        if gain.range:
            self.amount.setRange(gain.range.lowest, gain.range.highest)
            self._unit.setText(gain.range.called)
        self.amount.setValue(gain.amount)
        self.advice.setText(gain.advice)
        self.reveal(self.advice, bool(gain.advice))
        self.reveal(self.name, gain.name is not None)
        self.reveal(self._amount_row, gain.range is not None)

    def _remark(self) -> None:
        self.remarks.setText(" ".join(selling.remarks(self.session.campaign, self._sale())))
        self.reveal(self.remarks, bool(self.remarks.text()))
