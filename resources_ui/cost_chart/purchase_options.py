from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from gm_tool import limits
from gm_tool.model.campaign import Campaign
from gm_tool.wealth import stunts
from gm_tool.wealth.buying import Purchase
from gm_tool.words import listed
from resources_ui.widgets.fields import Number, Text, Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.text import shortened


class PurchaseOptions(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.bulk, self.used_at_once, self.secret = (
            Tick("In bulk (+1 level)"),
            Tick("Used up at once"),
            Tick("Secret"),
        )
        self.bargain = Tick("Bargain Hunter")
        self.aspect = Text("Aspect", hint="Its aspect, if it has one")
        self.aspect.setMaxLength(limits.NAME_LENGTH)
        self.quantity = Number("Quantity", 1, 1, 999)
        self.quantity.setPrefix("× ")
        self._bargain_by_hand: bool | None = None
        ticks = row(self.bulk, self.used_at_once, self.secret, STRETCH, gap=12)
        column(ticks, self.bargain, row(self.aspect, self.quantity), on=self)
        for tick in (self.bulk, self.used_at_once, self.secret):
            tick.clicked.connect(self.changed)
        self.bargain.clicked.connect(self._bargain_clicked)
        self.aspect.textEdited.connect(self.changed)
        self.quantity.valueChanged.connect(self.changed)

    def reset(self) -> None:
        self._bargain_by_hand = None
        with QSignalBlocker(self):
            for tick in (self.bulk, self.used_at_once, self.secret):
                tick.setChecked(False)
            self.aspect.clear()
            self.quantity.setValue(1)

    def applied_to(self, usual: Purchase) -> Purchase:
        return replace(
            usual,
            bulk=self.bulk.isChecked(),
            bargain=usual.bargain if self._bargain_by_hand is None else self._bargain_by_hand,
            aspect=self.aspect.value,
            quantity=self.quantity.value(),
            used_at_once=self.used_at_once.isChecked(),
            secret=self.secret.isChecked(),
        )

    def show_bargain(self, campaign: Campaign, purchase: Purchase) -> None:
        held = stunts.stunts_of(campaign, purchase.buyer, "bargain")
        self.bargain.setVisible(bool(held) and purchase.challenge(campaign) is not None)
        kinds = shortened(listed((stunt.goods or stunt.place for stunt in held), "or"), 28)
        self.bargain.relabel(f"Bargain Hunter: {kinds} (+{stunts.BARGAIN_BONUS})")
        self.bargain.setChecked(purchase.bargain)

    def _bargain_clicked(self, ticked: bool) -> None:
        self._bargain_by_hand = ticked
        self.changed.emit()
