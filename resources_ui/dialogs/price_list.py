"""The preview of a price list, with every choice that shapes it."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QComboBox

from gm_tool.errors import GmToolError, Refusal
from gm_tool.exchange import tables
from gm_tool.exchange.choices import Basis, Choices, Decimals
from gm_tool.exchange.coins import DEFAULT_BANDS, DEFAULT_COINS, Pricing, coins_typed
from gm_tool.exchange.importing import STEP_HEADINGS, Handling, ImportPlan, Treatment
from gm_tool.exchange.price_list import Reading
from gm_tool.exchange.rows import A_CATEGORY
from gm_tool.stats import Tag
from gm_tool.wealth.places import places_of, unfounded
from resources_ui import theme
from resources_ui.dialogs.file_pickers import pick_to_open
from resources_ui.dialogs.forms import Dialog
from resources_ui.dialogs.found_tables import FoundTables
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, TextField, Tick, captioned
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import ENTER, Button, Label, shortened

_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949", "mac-roman")
_AS_IS = ("As listed", None)
_ANSWERS = {
    "column": " Untick a table that is no price list.",
    "coins": " Type each worth and Enter, with the main coin as 1.",
}
# In the order of the preview, where what needs a look comes first.
_TAGS: dict[Treatment, Tag] = {
    "unusable": Tag("× Unusable", "bad"),
    "change": Tag("Change", "warn"),
    "remove": Tag("− Remove", "bad"),
    "skip": Tag("Skip"),
    "add": Tag("+ Add", "good"),
    "same": Tag("Unchanged"),
}


def pick_price_list(session: Session) -> None:
    kinds = "Price lists (*.csv *.tsv *.txt *.md *.html *.htm *.xlsx *.xls *.ods)"
    pick_to_open(session, "Import a price list", kinds, lambda path: import_price_list(session, path))


def paste_price_list(session: Session) -> None:
    clipboard = QGuiApplication.clipboard()
    # A web page's own markup keeps its headings, and its tables apart.
    html = data.html() if (data := clipboard.mimeData()) else ""
    import_price_list(session, f"<html>{html}" if "<table" in html.casefold() else clipboard.text())


def import_price_list(session: Session, origin: Path | str) -> None:
    if session.opened is None:
        raise Refusal("A price list goes into a campaign's own chart. Start or open a campaign first.")
    ImportDialog(session, origin).show()


class ImportDialog(Dialog):
    def __init__(self, session: Session, origin: Path | str) -> None:
        super().__init__(session, f"Import {origin.name if isinstance(origin, Path) else 'pasted cells'}")
        self.plan: ImportPlan | None = None
        self._origin, self._asked_coins, preferences = origin, False, session.preferences
        self._from_file, self._from_text = cache(tables.from_file), cache(tables.from_text)
        self.found = FoundTables(self._refresh)
        self.basis = Dropdown[Basis | None](
            "Cost is given by", [_AS_IS, ("Levels", "level"), ("Prices", "price")]
        )
        self.unit = Dropdown("Plain numbers are", [("As listed", "")])
        self.decimals = Dropdown[Decimals | None](
            "Decimals", [_AS_IS, ("2.5 and 1,500", "point"), ("2,5 and 1.500", "comma")]
        )
        self.encoding = Dropdown("Encoding", [("Detected", ""), *((name, name) for name in _ENCODINGS)])
        self.encoding.setEnabled(isinstance(origin, Path))
        self.bands = TextField("Levels 1, 2, 3… start at prices", preferences.bands or DEFAULT_BANDS)
        self.coins = TextField("Coins are worth", preferences.coins or DEFAULT_COINS)
        self.replace, self.skip = Tick("Replace the whole chart"), Tick("Skip unusable rows")
        markets = [*filter(None, [unfounded(session.campaign)]), *places_of(session.campaign)]
        options = [(f"Into {shortened(each.name, 24)} alone", each) for each in markets]
        self.place = Dropdown("Goes into", [("Into the usual chart", None), *options], session.market.place)
        self.place.setVisible(bool(markets))
        self.verdict, self.remarks = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.table = TableView("Preview", ListModel(self, STEP_HEADINGS, _cells), (3.5, 7, 0, 3.6, 5.2, 8, 0))
        self.ok = Button("Import", self._import, "primary")

        lists: tuple[QComboBox, ...] = (self.basis, self.unit, self.decimals, self.encoding)
        fields = row(*map(captioned, lists), captioned(self.bands), captioned(self.coins), gap=12)
        buttons = row(self.place, self.replace, self.skip, STRETCH, Button("Cancel", self.reject), self.ok)
        parts = (self.found, fields, self.verdict, self.remarks, self.table, buttons)
        column(*parts, on=self, grow=self.table, margin=14)
        for field in (self.bands, self.coins):
            field.editingFinished.connect(self._refresh)
        for choice in (*lists, self.place):
            choice.activated.connect(self._refresh)
        for tick in (self.replace, self.skip):
            tick.clicked.connect(self._refresh)
        self.fit(theme.em(68), theme.em(40))
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The Enter that ends an answer shows what comes of it. Only the next one imports.
        if event.key() not in ENTER or self.focusWidget() not in (self.bands, self.coins):
            super().keyPressEvent(event)
        elif self.ok.isEnabled():
            self.ok.setFocus()

    def _refresh(self) -> None:
        self.plan, place, steps, blocked = None, self.place.value, list[Handling](), False
        self.replace.relabel("It sells nothing else" if place else "Replace the whole chart")
        try:
            reading = self._reading()
            items = reading.items(provisional=True)
            plan = ImportPlan(self.session.campaign, items, replacing=self.replace.isChecked(), place=place)
        except GmToolError as error:
            self.verdict.say(str(error), "bad")
        else:
            # While a question is open the levels are unsure, but all that needs an answer is shown with it.
            self.plan, steps = (None, plan.having("unusable")) if reading.doubts else (plan, plan.steps)
            blocked = bool(plan.having("unusable")) and not self.skip.isChecked()
            questions = "\n".join(text + _ANSWERS.get(doubt, "") for doubt, text in reading.doubts.items())
            verdict = questions or f"To be imported: {plan.summary}."
            advice = " Mend the unusable rows, or tick “Skip unusable rows”." * blocked
            self.verdict.say(verdict + advice, "bad" * (blocked or not self.plan))
        self.table.rows.show(sorted(steps, key=_urgency))
        self.ok.setEnabled(bool(self.plan and self.plan.has_items) and not blocked)

    def _reading(self) -> Reading:
        origin, encoding, found = self._origin, self.encoding.value, self.found
        source = self._from_file(origin, encoding) if isinstance(origin, Path) else self._from_text(origin)
        pricing = Pricing.typed(self.bands.value, self.coins.value)
        self.unit.offer([("As listed", ""), *((coin, coin) for coin in pricing.coins)], self.unit.value)
        choices = Choices(
            self.basis.value, {}, pricing, self.decimals.value, self.unit.value, (), found.mends
        )
        reading = Reading(source, choices)
        found.show_layouts(reading.layouts, reading.open[:1])
        read_as = [f"Read as {source.encoding}."] if source.encoding else []
        self.remarks.say(" ".join([*reading.remarks.values(), *read_as]))
        if "coins" in reading.doubts:
            # An answer about a column may bring more coins to light. Those already typed stay.
            typed = coins_typed(self.coins.value if self._asked_coins else "")
            worths = coins_typed(reading.coins) | {name: it for name, it in typed.items() if it != "?"}
            self.coins.setText(", ".join(map("=".join, worths.items())))
            if not self._asked_coins:
                self.coins.setFocus()
            self.coins.setSelection(max(0, self.coins.text().find("?")), 1)
            self._asked_coins = True
        return reading

    def _import(self) -> None:
        self._refresh()
        if self.plan and self.ok.isEnabled():
            preferences = self.session.preferences
            preferences.bands = self.bands.value
            # An answer is about this list's coins: the next one's pp may be another.
            if not self._asked_coins:
                preferences.coins = self.coins.value
            self.session.commit(self.plan.draft(skip_unusable=True))
            self.accept()


def _urgency(step: Handling) -> int:
    """A category's row stays above its goods."""
    return list(_TAGS).index("add" if step.reason == A_CATEGORY else step.action)


def _cells(step: Handling) -> list[Cell]:
    number, _, *rest = map(Cell, step.cells)
    return [number, Cell(tag=_TAGS[step.action]), *rest]
