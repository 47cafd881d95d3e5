"""From a loaded Qt to a running window."""

import gc
import signal
import socket
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSocketNotifier
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from resources_ui import theme
from resources_ui.preferences import Preferences
from resources_ui.shell.crashes import report_crashes
from resources_ui.shell.window import MainWindow


def launch(app: QApplication, file: Path | None = None, demo: bool = False) -> MainWindow:
    """Shows the window on the given campaign, the demo, or else the last one."""
    preferences = Preferences.load()
    theme.apply(app, preferences.scheme, preferences.text_size)
    window = MainWindow(preferences)
    file = file or (Path(preferences.last) if preferences.last else None)
    if demo:
        window.session.attempt(window.files.open_demo)
    elif file:
        window.session.attempt(partial(window.files.open, file))
    window.show()
    window.files.offer_recovered_work()
    return window


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.files.open(Path(event.file()))
        return isinstance(event, QFileOpenEvent)


def run(file: Path | None, demo: bool) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("gm-tool")
    app.setDesktopFileName("gm-tool")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(theme.asset("gm-tool.svg"))))
    report_crashes()
    window = launch(app, file, demo)
    if sys.platform == "darwin":
        app.installEventFilter(FileOpener(window))
    close_on_signals(window)
    gc.freeze()  # a full collection of what start-up made would cost several frames
    gc.enable()
    # Losing the screen at log-out ends the process from inside Qt, with no return from exec.
    app.commitDataRequest.connect(window.files.save_now)
    status = app.exec()
    window.files.put_away()
    return status


def close_on_signals(window: MainWindow) -> None:
    """Ctrl+C, a closed terminal or the system shutting down saves before the program ends."""
    # Python runs its handlers only when it has control; a byte on this socket gives it that.
    wake, woken = socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.fileno())
    notifier = QSocketNotifier(woken.fileno(), QSocketNotifier.Type.Read, window)
    notifier.activated.connect(lambda: (woken.recv(64), wake))
    # Windows has no hang-up, and nobody else has Ctrl+Break.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: QApplication.exit())
