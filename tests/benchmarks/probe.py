"""Runs the real program, or with no file an empty window, and says so once it is painted and idle."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class WhenPainted(QObject):
    def __init__(self, window, then):
        super().__init__(window)
        self.then = then
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self.then)
        return False


def run_program(file, then):
    from resources_ui import app

    launch = app.launch

    def watched_launch(*arguments):
        window = launch(*arguments)
        WhenPainted(window, lambda: then(window))
        return window

    app.launch, sys.argv = watched_launch, ["gm-tool", file]
    app.main()


def report(window=None):
    os.write(1, b"ready\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        run_program(sys.argv[1], report)
    else:
        application, empty = QApplication([]), QMainWindow()
        empty.resize(1366, 740)
        WhenPainted(empty, report)
        empty.show()
        application.exec()
