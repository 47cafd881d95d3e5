from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import Reservoir
from gm_tool.reservoirs import kinds, stocking
from gm_tool.reservoirs.using import title_of
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import note_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, Tick

_OUTSIDE, _UNCHOSEN = 0, -1  # beside the reservoirs' ids


def payment(session: Session) -> None:
    form = PaymentForm(session)
    form.commits(form.rule)


class PaymentForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Payment", "Pay")
        self._meant = session.reservoir  # whom the dice are for, whatever their kind turns out to be
        self.hint("Moves dice from one side to the other. Nothing is rolled.")
        self.amount = self.add(Number("Dice", 1, 1))
        self.source = self.add(Dropdown("From", self._sides(kinds.in_play(session.campaign))))
        self.target: Dropdown[int] = self.add(Dropdown("To"))
        self.converting = self.add(Tick("Change one kind into another"))
        self.note = note_field(self)
        self.source.currentIndexChanged.connect(self._offer_targets)
        self.converting.toggled.connect(self._offer_targets)
        self.target.currentIndexChanged.connect(self._target_chosen)
        self._offer_targets()

    def rule(self) -> Draft:
        if self.target.value == _UNCHOSEN:
            raise Refusal("Choose who is paid.")
        source, target = self._side(self.source), self._side(self.target)
        return stocking.pay(self.session.campaign, self.amount.value(), source, target, self.note.value)

    def _side(self, field: Dropdown[int]) -> Reservoir | None:
        return self.session.campaign.table(Reservoir).get(field.value)

    def _sides(self, reservoirs: list[Reservoir]) -> list[tuple[str, int]]:
        titles = [(title_of(self.session.campaign, each), each.id) for each in reservoirs]
        return [("Someone else", _OUTSIDE), *titles]

    def _target_chosen(self) -> None:
        self._meant = self._side(self.target)

    def _offer_targets(self) -> None:
        source, meant = self._side(self.source), self._meant
        payees = kinds.payees(self.session.campaign, source, converting=self.converting.isChecked())
        self.converting.setEnabled(source is not None)
        if meant is None:
            self.target.offer(self._sides(payees), _OUTSIDE)
            return
        # Nobody but the one who was meant is paid without the GM choosing them.
        theirs = [each for each in payees if each.owner == meant.owner and meant != source]
        if theirs:
            self.target.offer(self._sides(payees), (meant if meant in theirs else theirs[0]).id)
        else:
            self.target.offer([("Choose…", _UNCHOSEN), *self._sides(payees)])
