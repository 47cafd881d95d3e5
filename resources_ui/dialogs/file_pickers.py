from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_tool.storage.files import campaigns_folder, data_folder, safe_name
from resources_ui.session import Session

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

    def follow_kind(self, kind: str) -> None:
        self.setDefaultSuffix(kind.split("*")[1].rstrip(")"))

    def _picked(self, name: str) -> None:
        self.hide()
        self._session.attempt(lambda: self._then(Path(name)))


def pick_to_open(session: Session, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    picker = _Picker(session, title, f"{kinds};;All files (*)", then)
    picker.setFileMode(QFileDialog.FileMode.ExistingFile)
    picker.open()


def pick_to_save(session: Session, title: str, kinds: str, name: str, then: Callable[[Path], object]) -> None:
    picker = _Picker(session, title, kinds, then)
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.filterSelected.connect(picker.follow_kind)
    picker.follow_kind(kinds.split(";;")[0])
    # A dot in the name would pass for an ending.
    picker.selectFile(safe_name(name.replace(".", " ")))
    picker.open()


def dropped_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)
