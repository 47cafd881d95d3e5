"""Times the print preview in the real window, from the input to the first page painted."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from resources_ui import dialogs
from resources_ui.shell.startup import launch


def measure(app, window):
    times = {}

    def timed(name, act):
        start = time.process_time()
        dialog = act() or QApplication.activeModalWidget()
        dialog.preview.viewport().repaint()
        times[name] = (time.process_time() - start) * 1000
        return dialog

    def opened():
        dialog = dialogs.print_preview.open_printing(window.session)
        app.processEvents()
        return dialog

    def choose(text):
        dialog.range.setCurrentText(text)
        dialog.range.activated.emit(dialog.range.currentIndex())

    dialog = timed("Open the preview", opened)
    timed("Choose “Since a date”", lambda: choose("Since a date"))
    timed("Choose “Everything”", lambda: choose("Everything"))
    start, pauses = time.process_time(), [0.0]
    while dialog.progress.busy:
        before = time.process_time()
        app.processEvents()
        pauses.append(time.process_time() - before)
    times["Lay out everything"] = (time.process_time() - start) * 1000
    times["Longest pause meanwhile"] = max(pauses) * 1000
    timed("Then choose “None”", lambda: choose("None"))
    return times


if __name__ == "__main__":
    application = QApplication([])
    main_window = launch(application, Path(sys.argv[1]))
    settling = QEventLoop()
    QTimer.singleShot(2500, settling.quit)
    settling.exec()
    print(json.dumps(measure(application, main_window)))
