"""The feature library: define in a line, give to several, edit for all."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import GmToolError, Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import Character, Feature, LibraryFeature
from gm_tool.points import library, shelving
from gm_tool.points.typed_features import read_feature, terms_in_words
from gm_tool.search import fold
from gm_tool.words import several
from resources_ui import theme
from resources_ui.dialogs.campaign_fields import People
from resources_ui.dialogs.features import TermsFields
from resources_ui.dialogs.forms import Dialog, Form
from resources_ui.session import Session
from resources_ui.widgets.fields import TextField, Tick
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.tables import Cell, ListModel, TableView
from resources_ui.widgets.text import Button, ElidedLabel, Label, restyle

_HINT = "Such as “Rally: 1 Drive, once per rest. Allies recover.” or “2 Mana potions: restores 3 Mana”"


def browse(session: Session, character: Character | None = None) -> None:
    _Library(session, character).show()


def edit_terms(session: Session, feature: Feature | LibraryFeature) -> None:
    """With no name, a new one."""
    old = library.terms_of(feature)
    form = Form(session, f"Edit {old.name} for every holder" if old.name else "New feature", width=38)
    fields = TermsFields(form, old, "Momentum", new=not old.name)
    potion = form.add(Tick("A potion: a belonging that is gone when it is used", old.potion))
    if held := shelving.holdings(session.campaign)[old]:
        form.hint(
            f"Held by {shelving.holders(session.campaign, held)}. The uses that each has spent stay spent."
        )

    def rule() -> Draft:
        new = library.terms_of(replace(fields.read(), potion=potion.isChecked()))
        return (
            shelving.edit(session.campaign, old, new)
            if old.name
            else shelving.give(session.campaign, [new], [])
        )

    if old.name:
        form.also("Remove", lambda: shelving.remove(session.campaign, old))
    form.commits(rule)


class _Library(Dialog):
    """It stays open, since features are given by the dozen."""

    def __init__(self, session: Session, character: Character | None) -> None:
        super().__init__(session, "Feature library")
        campaign = session.campaign
        self._holders: dict[LibraryFeature, str] = {}
        self.line = TextField(
            "Find or define a feature", hint="Find a feature, or define one: Fireball: 3 Mana"
        )
        self.line.setMaxLength(limits.NOTE_LENGTH)
        self.table = TableView(
            "Features", ListModel(self, ["Feature", "Terms", "Held by"], self._cells), (0, 13, 11)
        )
        self.table.empty_text = "No features yet. Type one above."
        takers = [character] if character and character.enemy else campaign.active
        self.people = People("Give to", takers, [character.id] if character else [])
        self.people.setMinimumHeight(0)
        self.people.setMaximumHeight(theme.em(100))
        self.people.setFixedWidth(theme.em(11))
        self.said = ElidedLabel(_HINT, "muted")
        new = Button("New…", lambda: edit_terms(session, LibraryFeature(name="")))
        self.edit = Button("Edit…", self._edit)
        close = Button("Close", self.reject)
        self.give = Button("Give", self._give, "primary")
        left = column(self.line, self.table)
        right = column(Label("Give to", "caption"), self.people, gap=4)
        buttons = row(new, self.edit, STRETCH, close, self.give)
        body = row(left, right, grow=left, gap=12)
        column(body, self.said, buttons, on=self, grow=body, margin=18, gap=10)

        self.line.installEventFilter(self)
        self.line.textChanged.connect(self._typed)
        self.people.itemChanged.connect(self._relabel)
        self.table.selectionModel().selectionChanged.connect(self._relabel)
        self.table.doubleClicked.connect(self._edit)
        self.table.doubleClicked.disconnect(self.table.chosen)
        session.changed.connect(self._refresh)
        self._refresh()
        self.fit(theme.em(56), theme.em(30))
        self.line.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Up and Down pick from the list while the typing goes on."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.table.keyPressEvent(event)
            return True
        return False

    def _cells(self, feature: LibraryFeature) -> list[Cell]:
        name = Cell(feature.name, emphasis=feature.name, aside=feature.description)
        return [name, Cell(terms_in_words(feature)), Cell(self._holders.get(feature, ""), faded=True)]

    def _refresh(self) -> None:
        if self.session.opened:
            campaign = self.session.campaign
            self._all = library.features(campaign)
            held = shelving.holdings(campaign)
            self._holders = {each: shelving.holders(campaign, held[each]) for each in held}
            self._filter()

    def _filter(self) -> None:
        sought = fold(self.line.value.partition(":")[0]).lstrip("0123456789 ").removesuffix("s")
        found = [each for each in self._all if sought in fold(f"{each.name} {each.description}")]
        self.table.rows.show(sorted(found, key=lambda each: not fold(each.name).startswith(sought)))
        self._relabel()

    def _typed(self) -> None:
        self._filter()
        self.table.clearSelection()
        text = self.line.value
        if text and ":" not in text and not text[0].isdigit() and self.table.rows.things:
            self.table.go_to(0)
            self.table.selectRow(0)
        self._saying(self._preview)

    def _picked(self) -> list[LibraryFeature]:
        rows = sorted(each.row() for each in self.table.selectionModel().selectedRows())
        return [self.table.rows.things[each] for each in rows]

    def _meant(self) -> tuple[list[LibraryFeature], int]:
        if (picked := self._picked()) or not self.line.value:
            return picked, 1
        definition, quantity = library.meant(self.session.campaign, read_feature(self.line.value))
        return [definition], quantity

    def _preview(self) -> str:
        if self._picked() or not self.line.value:
            return _HINT
        (feature,), quantity = self._meant()
        return f"{several(feature.name, quantity)}: {terms_in_words(feature)}. {feature.description}"

    def _relabel(self) -> None:
        self.edit.setEnabled(len(self._picked()) == 1)
        self.give.relabel("Give" if self.people.value or self._picked() else "Add to the library")

    def _saying(self, words: Callable[[], str], failing: str = "") -> None:
        try:
            text, tone = words(), ""
        except GmToolError as error:
            text, tone = str(error), failing
        self.said.setText(text)
        restyle(self.said, "tone", tone)

    def _give(self) -> None:
        def give() -> str:
            features, quantity = self._meant()
            if self._picked() and not self.people.value:
                raise Refusal("Tick who gets it.")
            draft = shelving.give(self.session.campaign, features, self.people.value, quantity)
            self.session.commit(draft)
            self.line.clear()
            self.table.clearSelection()
            self.line.setFocus()
            return draft.entry().name

        self._saying(give, "bad")

    def _edit(self) -> None:
        for feature in self._picked()[:1]:
            edit_terms(self.session, feature)
