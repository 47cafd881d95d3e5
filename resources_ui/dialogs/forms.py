"""Dialogs that gather a few values. A refusal appears inside the dialog, so nothing typed is lost."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from gm_tool.errors import GmToolError, Objection
from gm_tool.model.draft import Draft
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.widgets.layouts import STRETCH, Scrolled, column, holder, move_focus, row, tab_stops
from resources_ui.widgets.text import Button, Label, shortened

W = TypeVar("W", bound=QWidget)


class Dialog(QDialog):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(QApplication.activeModalWidget() or session.window)
        self.session = session
        self.setWindowTitle(shortened(title, 80))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setModal(True)

    def fit(self, width: int, height: int) -> None:
        room = self.screen().availableGeometry()
        self.resize(min(width, room.width() - 20), min(height, room.height() - 50))

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)


class Form(Dialog):
    def __init__(self, session: Session, title: str, ok: str = "Save", width: float = 30) -> None:
        super().__init__(session, title)
        self._width = theme.em(width)
        self._submit: Callable[[], object] | None = None
        self._overruling = False
        self.fields = QFormLayout()
        self.fields.setContentsMargins(0, 0, 4, 0)
        self.fields.setSpacing(8)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._body = holder(self.fields)
        self.problem = Label(wrap=True)
        self.ok = Button(ok, self.submit, "primary")
        self.allow = Button("Allow anyway", self._overrule)
        self.buttons = row(STRETCH, self.allow, Button("Cancel", self.reject), self.ok)
        scrolled = Scrolled(self._body)
        column(scrolled, self.problem, self.buttons, on=self, grow=scrolled, margin=18, gap=12)
        self.ok.setDefault(True)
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

    def hint(self, text: str = "", role: str = "muted") -> Label:
        label = Label(text, role, wrap=True)
        self.fields.addRow(label)
        return label

    def reveal(self, field: QWidget, visible: bool) -> None:
        self.fields.setRowVisible(field, visible)

    def also(self, text: str, rule: Callable[[], Draft]) -> None:
        """Another way out of the dialog, such as Remove."""
        self.buttons.insertWidget(0, Button(text, partial(self._try, partial(self._commit, rule))))

    def run(self, submit: Callable[[], object]) -> None:
        """Shows the form; it closes once `submit` returns without a refusal."""
        self._submit = submit
        self._body.ensurePolished()
        self._width = max(self._width, self._body.minimumSizeHint().width() + 50)
        self.fit(self._width, self._height_needed())
        self._body.installEventFilter(self)
        self.show()
        first = next(tab_stops(self))
        first.setFocus()
        if isinstance(first, QLineEdit | QSpinBox):
            first.selectAll()

    def commits(self, rule: Callable[[], Draft]) -> None:
        self.run(partial(self._commit, rule))

    def submit(self) -> None:
        if self._submit:
            self._try(self._submit)

    def object_to(self, objections: list[str]) -> None:
        if objections and not self._overruling:
            raise Objection(objections)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._grow()
        return False

    def _grow(self) -> None:
        if self.isVisible():
            self.fit(self.width(), max(self.height(), self._height_needed()))

    def _height_needed(self) -> int:
        inner = self._width - 36
        body = max(self._body.heightForWidth(inner), 0) or self._body.sizeHint().height()
        problem = self.problem.heightForWidth(inner) + 12 if self.problem.text() else 0
        return body + problem + self.ok.sizeHint().height() + 54

    def _commit(self, rule: Callable[[], Draft]) -> None:
        draft = rule()
        self.session.commit(draft, draft.objections if self._overruling else ())

    def _overrule(self) -> None:
        self._overruling = True
        try:
            self.submit()
        finally:
            self._overruling = False

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except GmToolError as error:
            self.problem.say(str(error), "bad")
            self.allow.setVisible(isinstance(error, Objection))
            self._grow()
        else:
            self.accept()
