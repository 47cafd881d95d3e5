from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_tool import limits
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import HIGHEST_LEVEL
from gm_tool.wealth import stunts
from gm_tool.wealth.buying import Purchase
from gm_tool.words import listed
from resources_ui import theme
from resources_ui.widgets.fields import Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.text import shortened
from resources_ui.widgets.wings import wings


class PurchaseOptions(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(wings())
        self.bulk, self.used_at_once, self.secret = (
            Tick("In bulk (+1 level)"),
            Tick("Used up at once"),
            Tick("Secret"),
        )
        self.bargain = Tick("Bargain Hunter")
        self.aspect = TextField("Aspect", hint="Aspect, if any")
        self.aspect.setMaxLength(limits.NAME_LENGTH)
        self.quantity = Number("Quantity", 1, 1, 999)
        self.quantity.ems = 4.2
        self.quantity.setPrefix("× ")
        self.level = Number("Level of this purchase", 2, 0, HIGHEST_LEVEL)
        self.level.setPrefix("Level ")
        self.level.ems = 5.2
        self.level.valueChanged.connect(self._level_set)
        self.difficulty = Number("Difficulty of this purchase", 2, -limits.LEVEL, limits.LEVEL)
        self.difficulty.setPrefix("Difficulty ")
        self.difficulty.ems = 6.8
        self.difficulty.valueChanged.connect(self._difficulty_set)
        for haggled in (self.level, self.difficulty):
            haggled.setToolTip("Haggling: for this purchase only")
        self._bargain_by_hand: bool | None = None
        self._used_by_hand: bool | None = None
        self._level_by_hand: int | None = None
        self._difficulty_by_hand: int | None = None
        self.ticks = row(self.bulk, self.used_at_once, self.secret, STRETCH, gap=12)
        self._numbers = row(
            self.aspect, self.quantity, self.level, self.difficulty, STRETCH, grow=self.aspect, gap=6
        )
        self._numbers.setStretch(4, 0)
        self._rows = column(self.ticks, self.bargain, self._numbers, on=self)
        for tick in (self.bulk, self.secret):
            tick.clicked.connect(self.changed)
        self.used_at_once.clicked.connect(self._used_clicked)
        self.bargain.clicked.connect(self._bargain_clicked)
        self.aspect.textEdited.connect(self.changed)
        self.quantity.valueChanged.connect(self.changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text, the aspect takes a line of its own."""
        roomy = self.width() >= theme.em(22)
        if roomy != (self._numbers.indexOf(self.aspect) >= 0):
            (self._rows if roomy else self._numbers).removeWidget(self.aspect)
            self._numbers.insertWidget(0, self.aspect, 1) if roomy else self._rows.insertWidget(
                2, self.aspect
            )

    def for_another_buyer(self) -> None:
        self._bargain_by_hand = None

    def for_another_item(self) -> None:
        """Secret stays: it is often ticked first, and what the players have seen cannot be unseen."""
        self._bargain_by_hand = self._used_by_hand = self._level_by_hand = self._difficulty_by_hand = None
        with QSignalBlocker(self):
            self.bulk.setChecked(False)
            self.aspect.clear()
            self.quantity.setValue(1)

    def applied_to(self, usual: Purchase) -> Purchase:
        difficulty = usual.item.difficulty if self._difficulty_by_hand is None else self._difficulty_by_hand
        level = usual.item.level if self._level_by_hand is None else self._level_by_hand
        return replace(
            usual.haggled(level, difficulty),
            bulk=self.bulk.isChecked(),
            bargain=usual.bargain if self._bargain_by_hand is None else self._bargain_by_hand,
            aspect=self.aspect.value,
            quantity=self.quantity.value(),
            used_at_once=usual.used_at_once if self._used_by_hand is None else self._used_by_hand,
            secret=self.secret.isChecked(),
        )

    def show_terms(self, campaign: Campaign, purchase: Purchase) -> None:
        rolls = purchase.challenge(campaign) is not None
        self.difficulty.setVisible(rolls)
        for field, value in ((self.level, purchase.item.level), (self.difficulty, purchase.item.difficulty)):
            if field.value() != value:
                with QSignalBlocker(field):
                    field.setValue(value)
        self.used_at_once.setChecked(purchase.used_at_once)
        held = stunts.stunts_of(campaign, purchase.buyer, "bargain")
        self.bargain.setVisible(bool(held) and rolls)
        kinds = shortened(listed((stunt.goods or stunt.place for stunt in held), "or"), 28)
        self.bargain.relabel(f"Bargain Hunter: {kinds} (+{stunts.BARGAIN_BONUS})")
        self.bargain.setChecked(purchase.bargain)

    def _level_set(self, level: int) -> None:
        self._level_by_hand = level
        self.changed.emit()

    def _used_clicked(self, ticked: bool) -> None:
        self._used_by_hand = ticked
        self.changed.emit()

    def _difficulty_set(self, difficulty: int) -> None:
        self._difficulty_by_hand = difficulty
        self.changed.emit()

    def _bargain_clicked(self, ticked: bool) -> None:
        self._bargain_by_hand = ticked
        self.changed.emit()
