from typing import get_args

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.records import Aspect, Plan, PlanKind, Repeat
from gm_tool.play import planning, rulings
from gm_tool.play.skip import Skip
from gm_tool.reservoirs import kinds
from gm_tool.reservoirs.using import title_of
from resources_ui.dialogs.campaign_fields import DateField, People
from resources_ui.dialogs.days_ahead import DaysAhead
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.ruling import secret_field
from resources_ui.dialogs.walk_through import walk_through
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, Tick

_KINDS: dict[PlanKind, str] = {
    "reminder": "Reminder",
    "bill": "Bill, such as rent",
    "debt": "Debt",
    "dice": "Dice, such as wages or a toll",
}
_REPEATS: dict[Repeat, str] = {
    "never": "Never",
    "days": "Every few days",
    "monthly": "At each month start",
    "yearly": "Yearly",
}


def edit_plan(session: Session, plan: Plan) -> None:
    """One with no id is new."""
    form = PlanForm(session, plan)
    if plan.id:
        form.also("Remove", lambda: rulings.remove(session.campaign, plan))
    form.commits(lambda: planning.save(session.campaign, form.plan()))


def add_plan(session: Session, day: int | None = None) -> None:
    tomorrow = session.campaign.today + 1
    edit_plan(session, Plan(name="", due=tomorrow if day is None else max(day, tomorrow), level=2))


def bring_on(session: Session, plan: Plan) -> None:
    walk_through(session, Skip.early(session.campaign, plan))


class PlanForm(Form):
    """Shows only the fields of the kind that is chosen."""

    def __init__(self, session: Session, old: Plan) -> None:
        super().__init__(session, old.name or "Plan something", "Save" if old.id else "Plan it", 33)
        campaign, self._old = session.campaign, old
        self.name = self.add(TextField("Name", old.name, "Such as: The caravan leaves"))
        self.kind = self.add(
            Dropdown("Kind", [(_KINDS[each], each) for each in planning.kinds_in_use(campaign)], old.kind)
        )
        self.when = DaysAhead(self, "In days", "On", old.due)
        self.level = self.add(Number("Level", old.level, 0, limits.LEVEL))
        self.difficulty = self.add(Number("Difficulty", old.difficulty, -limits.LEVEL, limits.LEVEL))
        self.creditor = self.add(TextField("Creditor", old.creditor, "Optional"))
        loans: list[tuple[str, int | None]] = [
            (f"{campaign.owner_of(each).name}’s {each.name}", each.id)
            for each in campaign.all(Aspect)
            if each.permits or each.id == old.loan
        ]
        self.loan = self.add(Dropdown("Settling removes", [("No aspect", None), *loans], old.loan))
        self.dice = self.add(Number("Dice", abs(old.dice) or 1, 1))
        self.way = self.add(Dropdown("Paid", [("Into", 1), ("Out of", -1)], -1 if old.dice < 0 else 1))
        held: list[tuple[str, int | None]] = [
            (title_of(campaign, each), each.id) for each in kinds.in_play(campaign) if not each.general
        ]
        self.reservoir = self.add(
            Dropdown("Reservoir", [("The General Resource of each", None), *held], old.reservoir)
        )
        self.repeat = self.add(
            Dropdown("Repeats", [(_REPEATS[each], each) for each in get_args(Repeat)], old.repeat)
        )
        self.every = self.add(Number("Days between", old.every, 1, limits.SKIP_DAYS))
        self.ends = self.add(Tick("It ends", old.last_day is not None))
        last_day = campaign.calendar.a_year_after(old.due) if old.last_day is None else old.last_day
        self.last_day = self.add(DateField("Last day", campaign.calendar, campaign.calendar.date(last_day)))
        cast = campaign.active + [each for each in map(campaign.character, old.members) if each.retired]
        self.members = self.add(People("Concerns", cast, old.members))
        self.members.setToolTip("With nobody ticked, the whole party")
        self.halts = self.add(Tick("Halt a skip for it", old.halts))
        self.notes = self.add(Notes("GM notes", old.gm_notes))
        self.secret = secret_field(self, old.secret)
        for signal in (
            self.kind.currentIndexChanged,
            self.repeat.currentIndexChanged,
            self.reservoir.currentIndexChanged,
            self.ends.toggled,
        ):
            signal.connect(self._show_its_fields)
        self._show_its_fields()

    def plan(self) -> Plan:
        kind, calendar = self.kind.value, self.session.campaign.calendar
        plan = Plan(
            id=self._old.id,
            name=self.name.value,
            kind=kind,
            due=self.when.day,
            members=tuple(each.id for each in self.members.value) if self._concerns_people else (),
            halts=self.halts.isChecked(),
            gm_notes=self.notes.value,
            secret=self.secret.isChecked(),
        )
        if self._repeats:
            last_day = calendar.day(self.last_day.value) if self.ends.isChecked() else None
            plan = replace(plan, repeat=self.repeat.value, every=self.every.value(), last_day=last_day)
        if kind in ("bill", "debt"):
            plan = replace(plan, level=self.level.value(), difficulty=self.difficulty.value())
        if kind == "debt":
            plan = replace(plan, creditor=self.creditor.value, loan=self.loan.value)
        if kind == "dice":
            plan = replace(plan, dice=self.dice.value() * self.way.value, reservoir=self.reservoir.value)
        return plan

    @property
    def _repeats(self) -> bool:
        return self.kind.value != "debt" and self.repeat.value != "never"

    @property
    def _concerns_people(self) -> bool:
        return self.kind.value != "dice" or self.reservoir.value is None

    def _show_its_fields(self) -> None:
        kind = self.kind.value
        for fields, shown in (
            ([self.kind], self.kind.count() > 1),
            ([self.level, self.difficulty], kind in ("bill", "debt")),
            ([self.creditor, self.loan], kind == "debt"),
            ([self.dice, self.way, self.reservoir], kind == "dice"),
            ([self.repeat], kind != "debt"),
            ([self.every], self._repeats and self.repeat.value == "days"),
            ([self.ends], self._repeats),
            ([self.last_day], self._repeats and self.ends.isChecked()),
            ([self.members], self._concerns_people and self.members.count() > 0),
        ):
            for field in fields:
                self.reveal(field, shown)
        self.halts.relabel("Halt a skip for it" + ", even if it takes no roll" * (kind in ("bill", "debt")))
