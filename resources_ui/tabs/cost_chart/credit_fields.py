from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tool import limits
from gm_tool.model.campaign import Campaign
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.loans import Credit, debt_terms
from resources_ui.widgets.fields import TextField, Tick
from resources_ui.widgets.layouts import row
from resources_ui.widgets.wings import wings


class CreditFields(QWidget):
    """The debt that a loan offers. It takes no room in any other purchase."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(wings())
        self.owed, self.lender = Tick("A debt"), TextField("Lender", hint="To whom")
        self.lender.setMaxLength(limits.NAME_LENGTH)
        row(self.owed, self.lender, on=self)
        self.owed.clicked.connect(self.changed)
        self.lender.textEdited.connect(self.changed)

    @property
    def value(self) -> Credit:
        return Credit(self.lender.value, self.owed.isChecked())

    def show_credit(self, credit: Credit) -> None:
        self.owed.setChecked(credit.owed)
        self.lender.setText(credit.lender)

    def show_terms(self, campaign: Campaign, purchase: Purchase) -> None:
        if terms := debt_terms(campaign, purchase):
            self.owed.relabel(terms)
        self.setVisible(bool(terms))
