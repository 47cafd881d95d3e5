"""From a loaded Qt to a running window."""

import gc
import os
import signal
import socket
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    QSocketNotifier,
    Qt,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from resources_ui import failure, theme
from resources_ui.preferences import Preferences
from resources_ui.shell.crashes import report_crashes
from resources_ui.shell.window import MainWindow
from resources_ui.widgets.messages import inform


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
    # In its turn, after any message about the file.
    QTimer.singleShot(0, window, window.files.offer_recovered_work)
    return window


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        window, path = self._window, Path(event.file())
        if not path.is_file():  # macOS hands over the words of the command line in the same way
            return True
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        if QApplication.activeModalWidget():
            # It would go on to act on a campaign that is no longer there.
            inform(window, f"Close the dialog that is open, and then open {path.name} again.")
        else:
            window.session.attempt(partial(window.files.open, path))
        return True


def _application() -> QApplication:
    """With no screen, or no plugin that can drive it, Qt raises nothing and aborts."""
    said: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            failure.report(failure.of_qt(said[0].strip()), "\n".join(said))
            os._exit(1)

    before = qInstallMessageHandler(hear)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(before)
    if said and sys.stderr:
        print(*said, sep="\n", file=sys.stderr)
    return app


def run(file: Path | None, demo: bool) -> int:
    report_crashes()
    app = _application()
    app.setApplicationName("gm-tool")
    app.setDesktopFileName("gm-tool")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(theme.asset("gm-tool.svg"))))
    try:
        window = launch(app, file, demo)
    except Exception:
        # If the last campaign is the cause, it must not stop every later start too.
        preferences = Preferences.load()
        preferences.last = ""
        preferences.save()
        raise
    if sys.platform == "darwin":
        app.installEventFilter(FileOpener(window))
        # Or Tab would pass over every button and tick.
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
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
