"""Dialogs that gather a few values. A refusal appears inside the dialog, so nothing typed is lost."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from gm_tool.errors import GmToolError, Objection
from gm_tool.model.draft import Draft
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.widgets.fitting import room_for
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, row, tab_stops
from resources_ui.widgets.modal import Modal
from resources_ui.widgets.text import Button, Label, shortened

W = TypeVar("W", bound=QWidget)


class Dialog(Modal):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(QApplication.activeModalWidget() or session.window, title)
        self.session = session

    def fit(self, width: int, height: int) -> None:
        self.resize(QSize(width, height).boundedTo(room_for(self)))


class Form(Dialog):
    def __init__(self, session: Session, title: str, ok: str = "Save", width: float = 30) -> None:
        super().__init__(session, title)
        self._width, self._least_height = theme.em(width), 0
        self._submit: Callable[[], object] | None = None
        self.allowed: list[str] = []  # the objections that the GM has accepted for this attempt
        self._objections: list[str] = []  # those on show
        self._attempt: Callable[[], object] | None = None
        self.fields = QFormLayout()
        self.fields.setContentsMargins(0, 0, 4, 0)
        self.fields.setSpacing(8)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._body = holder(self.fields)
        self.problem = Label(wrap=True)
        self.ok = Button(ok, self.submit, "primary")
        self.allow = Button("Allow anyway", self._overrule)
        self.cancel = Button("Cancel", self.reject)
        self.buttons = row(STRETCH, self.allow, self.cancel, self.ok)
        self._scrolled = Scrolled(self._body)
        self.footer = column(self.problem, self.buttons, gap=12)  # never scrolls out of sight
        self._middle = row(self._scrolled, gap=14)
        column(self._middle, self.footer, on=self, grow=self._middle, margin=18, gap=12)
        self.allow.hide()
        self.problem.hide()

    def add(self, field: W) -> W:
        """Labels the field with its accessible name."""
        if isinstance(field, QCheckBox):
            self.fields.addRow("", field)
        else:
            self.add_row(field.accessibleName(), field)
        return field

    def add_row(self, name: str, field: QWidget | QLayout) -> None:
        label = Label(shortened(name, 24))
        label.setMinimumHeight(theme.em(1) + 12)
        self.fields.addRow(label, field)

    def add_beside(self, panel: QWidget, width: int, height: int) -> None:
        """Widens the form to this size, with the panel to the right of its fields."""
        self._middle.addWidget(panel, 7)
        if width > self.screen().availableGeometry().width() * 1.25:  # large text on a small screen
            self.fields.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._middle.setStretch(0, 3)
        self._body.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._scrolled.setMinimumWidth(self._body.minimumSizeHint().width() + theme.em(2))
        self._width, self._least_height = width, height
        if self.isVisible():
            self.fit(width, self._height_needed())
            self.move(self.screen().availableGeometry().center() - self.rect().center())

    def hint(self, text: str = "", role: str = "muted") -> Label:
        label = Label(text, role, wrap=True)
        self.fields.addRow(label)
        return label

    def reveal(self, field: QWidget, visible: bool) -> None:
        self.fields.setRowVisible(field, visible)

    def also(self, text: str, rule: Callable[[], Draft]) -> Button:
        """Another way out of the dialog, such as Remove."""
        button = Button(text, partial(self._begin, partial(self._commit, rule)))
        self.buttons.insertWidget(0, button)
        return button

    def then(self, go_on: Callable[[], object]) -> None:
        """Once this form has closed, so that a dialog which follows does not go with it."""
        self.accepted.connect(partial(self.session.attempt, go_on))

    def run(self, submit: Callable[[], object]) -> None:
        """Shows the form; it closes once `submit` returns without a refusal."""
        self._submit = submit
        self._body.ensurePolished()
        self._width = max(self._width, self._body.minimumSizeHint().width() + 50)
        self.fit(self._width, self._height_needed())
        self._body.installEventFilter(self)
        self.show()
        first = next(tab_stops(self._body), self.ok)
        first.setFocus()
        if isinstance(first, QLineEdit | QSpinBox):
            first.selectAll()

    def commits(self, rule: Callable[[], Draft]) -> None:
        self.run(partial(self._commit, rule))

    def submit(self) -> None:
        if self._submit:
            self._begin(self._submit)

    def object_to(self, objections: list[str]) -> None:
        if standing := [rule for rule in objections if rule not in self.allowed]:
            raise Objection(standing)

    def commit(self, draft: Draft) -> None:
        self.session.spare_open_rolls(draft)
        self.session.commit(draft, self.allowed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._grow()
        return False

    def _grow(self) -> None:
        if self.isVisible():
            self.fit(self.width(), max(self.height(), self._height_needed()))
            # It grows downwards, and not every desktop keeps its buttons on the screen.
            if (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0:
                self.move(self.x(), self.y() - below)

    def _height_needed(self) -> int:
        inner = self._width - 36
        body = max(self._body.heightForWidth(inner), 0) or self._body.sizeHint().height()
        footer = max(self.footer.heightForWidth(inner), 0) or self.footer.sizeHint().height()
        return max(body + footer + 54, self._least_height)

    def _commit(self, rule: Callable[[], Draft]) -> None:
        self.commit(rule())

    def _begin(self, attempt: Callable[[], object]) -> None:
        self._attempt, self.allowed = attempt, []
        self._try()

    def _overrule(self) -> None:
        self.allowed += self._objections
        # Should another objection follow, a second Enter must not accept it unread.
        self.ok.setFocus()
        self._try()

    def _try(self) -> None:
        try:
            if self._attempt:
                self._attempt()
        except GmToolError as error:
            self._objections = error.rules if isinstance(error, Objection) else []
            self.problem.say(str(error), "bad")
            self.allow.setVisible(bool(self._objections))
            self._grow()
        else:
            self.accept()
