import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_tool.storage.files import campaigns_folder, data_folder, safe_name
from resources_ui.session import Session
from resources_ui.widgets.messages import ask

CAMPAIGNS = "Campaigns (*.json)"


class _Picker(QFileDialog):
    def __init__(self, session: Session, title: str, kinds: str, then: Callable[[Path], object]) -> None:
        last = session.preferences.last
        folder = (
            Path(last).parent if last and not Path(last).is_relative_to(data_folder()) else campaigns_folder()
        )
        start = folder if folder.is_dir() else Path.home()
        super().__init__(QApplication.activeModalWidget() or session.window, title, str(start), kinds)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._then = session, then
        self.fileSelected.connect(self._picked)

    def _picked(self, name: str) -> None:
        self.hide()
        self._use(Path(name))

    def _use(self, path: Path) -> None:
        self._session.attempt(lambda: self._then(path))


class _SavePicker(_Picker):
    def __init__(
        self, session: Session, title: str, kinds: str, name: str, then: Callable[[Path], object]
    ) -> None:
        super().__init__(session, title, kinds, then)
        self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        self.filterSelected.connect(self._follow_kind)
        self._follow_kind(self.nameFilters()[0])
        self.selectFile(f"{safe_name(name)}.{self.defaultSuffix()}")

    def _follow_kind(self, kind: str) -> None:
        self.setDefaultSuffix(_ending(kind))

    def _use(self, path: Path) -> None:
        """Qt takes whatever follows a dot for an ending, as in “Session 3.5”, and then adds none."""
        if path.suffix[1:].lower() in map(_ending, self.nameFilters()):
            super()._use(path)
            return
        path = path.with_name(f"{path.name.rstrip('.')}.{self.defaultSuffix()}")
        # The picker is gone by the time that the question is answered.
        write = partial(self._session.attempt, partial(self._then, path))
        if os.path.lexists(path):
            ask(self._session.window, f"{path.name} exists already.", {"Replace it": write})
        else:
            write()


def _ending(kind: str) -> str:
    return kind.split("*.")[1].rstrip(")")


def pick_to_open(session: Session, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    picker = _Picker(session, title, f"{kinds};;All files (*)", then)
    picker.setFileMode(QFileDialog.FileMode.ExistingFile)
    picker.open()


def pick_to_save(session: Session, title: str, kinds: str, name: str, then: Callable[[Path], object]) -> None:
    _SavePicker(session, title, kinds, name, then).open()


def dropped_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)
