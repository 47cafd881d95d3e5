"""The preview of a price list, with every choice that shapes it."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QGridLayout

from gm_tool.errors import GmToolError, Refusal
from gm_tool.exchange import tables
from gm_tool.exchange.columns import ROLES, Layout
from gm_tool.exchange.importing import STEP_HEADINGS, Handling, ImportPlan, Treatment
from gm_tool.exchange.price_list import Basis, Choices, layouts_of, read_items
from gm_tool.exchange.prices import DEFAULT_BANDS, DEFAULT_COINS, Decimals, Pricing
from gm_tool.stats import Tag
from gm_tool.wealth.places import places_of, unfounded
from resources_ui import theme
from resources_ui.dialogs.file_pickers import pick_to_open
from resources_ui.dialogs.forms import Dialog
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, TextField, Tick, captioned
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, Label, shortened

_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949", "mac-roman")
_TAGS: dict[Treatment, Tag] = {
    "unusable": Tag("× Unusable", "bad"),
    "skip": Tag("Skip"),
    "change": Tag("Change", "warn"),
    "add": Tag("+ Add", "good"),
    "remove": Tag("− Remove", "bad"),
    "same": Tag("Unchanged"),
}


def pick_price_list(session: Session) -> None:
    kinds = "Price lists (*.csv *.tsv *.txt *.md *.xlsx *.xls *.ods)"
    pick_to_open(session, "Import a price list", kinds, lambda path: import_price_list(session, path))


def paste_price_list(session: Session) -> None:
    import_price_list(session, QGuiApplication.clipboard().text())


def import_price_list(session: Session, origin: Path | str) -> None:
    if session.opened is None:
        raise Refusal("A price list goes into a campaign's own chart. Start or open a campaign first.")
    ImportDialog(session, origin).show()


class ImportDialog(Dialog):
    def __init__(self, session: Session, origin: Path | str) -> None:
        super().__init__(session, f"Import {origin.name if isinstance(origin, Path) else 'pasted cells'}")
        self.plan: ImportPlan | None = None
        self._origin = origin
        self._sources: dict[str, tables.Source] = {}
        self._chosen: dict[str, str] = {}

        self.columns: dict[str, Dropdown[str]] = {
            role: Dropdown(f"{role.title()} column") for role in ROLES[:-2]
        }
        self.encoding: Dropdown[str] = Dropdown("Encoding", [("", "")])
        bases: list[tuple[str, Basis | None]] = [
            ("As the list has it", None),
            ("Levels", "level"),
            ("Prices", "price"),
        ]
        self.basis = Dropdown("Cost is given by", bases)
        marks: list[tuple[str, Decimals | None]] = [
            ("As the list has it", None),
            ("2.5", "point"),
            ("2,5", "comma"),
        ]
        self.decimals = Dropdown("Decimals", marks)
        self.bands = TextField("Levels 1, 2, 3… start at prices", session.preferences.bands or DEFAULT_BANDS)
        self.coins = TextField("Coins are worth", session.preferences.coins or DEFAULT_COINS)
        self.replace, self.skip = Tick("Replace the whole chart"), Tick("Skip unusable rows")
        markets = [*filter(None, [unfounded(session.campaign)]), *places_of(session.campaign)]
        options = [(f"Into {shortened(each.name, 24)} alone", each) for each in markets]
        self.place = Dropdown("Goes into", [("Into the usual chart", None), *options], session.market.place)
        self.place.setVisible(bool(markets))
        self.place.activated.connect(self._refresh)
        self.verdict = Label(role="strong", wrap=True)
        self.table = TableView("Preview", ListModel(self, STEP_HEADINGS, _cells), (3.5, 7, 0, 3.6, 5.2, 8, 0))
        self.ok = Button("Import", self._import, "primary")

        grid = QGridLayout()
        fields: list[QComboBox] = [*self.columns.values(), self.basis, self.decimals, self.encoding]
        for place, field in enumerate(fields):
            grid.addLayout(captioned(field), place // 6, place % 6)
            grid.setColumnStretch(place % 6, 1)
            field.activated.connect(self._choice_made)
        grid.addLayout(row(captioned(self.bands), captioned(self.coins)), 1, 3, 1, 3)
        buttons = row(
            self.place, self.replace, self.skip, STRETCH, Button("Cancel", self.reject), self.ok, gap=12
        )
        column(grid, self.verdict, self.table, buttons, on=self, grow=self.table, margin=18, gap=12)
        for text in (self.bands, self.coins):
            text.editingFinished.connect(self._refresh)
        for tick in (self.replace, self.skip):
            tick.clicked.connect(self._refresh)
        self.fit(theme.em(68), theme.em(38))
        self._refresh()

    def _choice_made(self) -> None:
        for role, choice in self.columns.items():
            if choice is self.sender():
                self._chosen[role] = choice.value
        self._refresh()

    def _refresh(self) -> None:
        self.plan = None
        self.replace.relabel("It sells nothing else" if self.place.value else "Replace the whole chart")
        try:
            pricing = Pricing.typed(self.bands.value, self.coins.value)
            choices = Choices(self.basis.value, self._chosen, pricing, self.decimals.value)
            layouts = layouts_of(self._source(), choices)
            self._show_columns(layouts[0])
            self.plan = ImportPlan(
                self.session.campaign,
                read_items(layouts, choices),
                replacing=self.replace.isChecked(),
                place=self.place.value,
            )
        except GmToolError as error:
            self.verdict.say(str(error), "bad")
        steps = (
            sorted(self.plan.steps, key=lambda step: step.action not in ("unusable", "skip"))
            if self.plan
            else []
        )
        blocked = bool(self.plan and self.plan.having("unusable")) and not self.skip.isChecked()
        if self.plan:
            others = f" Other columns: {', '.join(layouts[0].others)}." if layouts[0].others else ""
            advice = " Mend the unusable rows, or tick “Skip unusable rows”." * blocked
            self.verdict.say(f"To be imported: {self.plan.summary}.{others}{advice}", "bad" * blocked)
        self.table.rows.show(steps)
        self.ok.setEnabled(bool(self.plan and self.plan.has_items) and not blocked)

    def _source(self) -> tables.Source:
        origin, wanted = self._origin, self.encoding.value
        if wanted not in self._sources:
            if isinstance(origin, Path):
                self._offer_encodings("Not recognised")
            self._sources[wanted] = (
                tables.from_file(origin, wanted) if isinstance(origin, Path) else tables.from_text(origin)
            )
        detected = self._sources[""].encoding if "" in self._sources else "Not recognised"
        self._offer_encodings(detected or "Not needed")
        self.encoding.setEnabled(bool(detected))
        return self._sources[wanted]

    def _offer_encodings(self, detected: str) -> None:
        self.encoding.offer([(detected, ""), *((name, name) for name in _ENCODINGS)], self.encoding.value)

    def _show_columns(self, layout: Layout) -> None:
        options = [(shortened(layout.heading(at), 20), str(at + 1)) for at in range(min(layout.width, 100))]
        for role, choice in self.columns.items():
            found = str(layout.columns[role] + 1) if role in layout.columns else "none"
            choice.offer(
                [
                    ("The grid’s cells" if layout.difficulties and role == "name" else "None", "none"),
                    *options,
                ],
                found,
            )
            choice.setEnabled(not layout.difficulties)

    def _import(self) -> None:
        self._refresh()
        if self.plan and self.ok.isEnabled():
            self.session.preferences.bands, self.session.preferences.coins = (
                self.bands.value,
                self.coins.value,
            )
            self.session.commit(self.plan.draft(skip_unusable=True))
            self.accept()


def _cells(step: Handling) -> list[Cell]:
    number, _, *rest = map(Cell, step.cells)
    return [number, Cell(tag=_TAGS[step.action]), *rest]
