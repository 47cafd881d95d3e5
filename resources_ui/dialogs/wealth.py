"""Purses, penalties and aspects, by hand."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Aspect, Character, Penalty, PenaltyKind, Purse, PurseKind
from gm_tool.wealth import advantages
from gm_tool.wealth.rolls import usual_user
from gm_tool.wealth.upkeep import SHARING_ADVICE, needs_sharing_advice
from resources_ui.dialogs.campaign_fields import DateField, People, by_name
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import item_field, note_field, rule_on, secret_field
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick


def add_purse(session: Session, members: list[Character]) -> None:
    edit_purse(session, Purse(name="", kind="group", members=tuple(each.id for each in members), level=3))


def edit_purse(session: Session, purse: Purse) -> None:
    form = PurseForm(session, purse)
    rule_on(form, purse, form.read, remove="" if purse.kind == "personal" else "Remove")


class PurseForm(Form):
    def __init__(self, session: Session, purse: Purse) -> None:
        super().__init__(session, f"Edit {purse.name}" if purse.id else "Add a purse", width=33)
        self._old = purse
        campaign = session.campaign
        self.name = self.add(TextField("Name", purse.name, "Such as: Dragon’s Hoard"))
        kinds: list[tuple[str, PurseKind]] = [
            ("Permanent: a drop lasts a month", "group"),
            ("Temporary: monthly upkeep; drops stay", "temporary"),
        ]
        self.kind = self.add(Dropdown("Kind", kinds, purse.kind))
        cast = [each for each in campaign.cast if not each.retired or each.id in purse.members]
        self.members = self.add(People("Used by", cast, purse.members))
        self.advice = self.hint(SHARING_ADVICE, "small")
        self.level = self.add(Number("Level", purse.level, 0, limits.LEVEL))
        self.level.setToolTip("Before any drops in force")
        self.invokes = self.add(Number("Free invokes", purse.invokes))
        self.used_up = self.add(Tick("Used up", purse.used_up))
        self.secret = secret_field(self, purse.secret)
        self.reveal(self.kind, purse.kind != "personal")
        self.reveal(self.members, purse.kind != "personal")
        self.reveal(self.used_up, purse.kind == "temporary")
        self.kind.currentIndexChanged.connect(self._advise)
        self.members.itemChanged.connect(self._advise)
        self._advise()

    def read(self) -> Purse:
        purse = replace(
            self._old,
            name=self.name.value,
            level=self.level.value(),
            invokes=self.invokes.value(),
            secret=self.secret.isChecked(),
        )
        if purse.kind == "personal":
            return purse
        return replace(
            purse,
            kind=self.kind.value,
            members=tuple(e.id for e in self.members.value),
            used_up=self.used_up.isChecked(),
        )

    def _advise(self) -> None:
        self.reveal(self.advice, needs_sharing_advice(self.session.campaign, self._old, self.read()))


def add_penalty(session: Session, purse: Purse) -> None:
    campaign = session.campaign
    edit_penalty(
        session, Penalty(purse=purse.id, kind="drop", until=campaign.calendar.a_month_after(campaign.today))
    )


def edit_penalty(session: Session, penalty: Penalty) -> None:
    calendar = session.campaign.calendar
    form = Form(session, f"A penalty on {session.campaign.get(Purse, penalty.purse).name}", width=33)
    kinds: list[tuple[str, PenaltyKind]] = [
        ("Drop: one level lower", "drop"),
        ("Restriction: only purchases below the level", "restriction"),
    ]
    kind = form.add(Dropdown("Kind", kinds, penalty.kind))
    reason = form.add(TextField("For", penalty.reason, "Optional"))
    until = form.add(DateField("Gone on", calendar, calendar.date(penalty.until)))
    rule_on(
        form,
        penalty,
        lambda: replace(penalty, kind=kind.value, reason=reason.value, until=calendar.day(until.value)),
        remove="Lift it",
    )


def edit_aspect(session: Session, aspect: Aspect) -> None:
    form = Form(session, f"Edit {aspect.name}" if aspect.id else "Add an aspect", width=32)
    name = form.add(TextField("Name", aspect.name, "Such as: Usurious Loan"))
    invokes = form.add(Number("Free invokes", aspect.invokes))
    item = item_field(form, aspect.owner, aspect.item)
    permits = form.add(Tick("Permits a purchase one level higher", aspect.permits))
    boost = form.add(Tick("A boost: gone once it is invoked", aspect.boost))
    secret = secret_field(form, aspect.secret)
    rule_on(
        form,
        aspect,
        lambda: replace(
            aspect,
            name=name.value,
            invokes=invokes.value(),
            item=item.value,
            permits=permits.isChecked(),
            boost=boost.isChecked(),
            secret=secret.isChecked(),
        ),
    )


def invoke_elsewhere(session: Session, aspect: Aspect | Purse) -> None:
    if not session.campaign.active:
        raise Refusal("Nobody is in play to invoke it. Add a character first.")
    form = Form(session, f"Invoke {aspect.name}", "Invoke")
    form.hint("Spends a free invoke on a roll that is made at the table. It can be lent to anyone.")
    who = form.add(Dropdown("Who", by_name(session.campaign.active), usual_user(aspect, session.selected)))
    note = note_field(form)
    form.commits(lambda: advantages.invoke_elsewhere(session.campaign, who.value, aspect.id, note.value))
