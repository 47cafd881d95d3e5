"""Runs the real program, or with no file an empty window, and says so once it is painted and idle."""

import gc
import os
import sys


def when_painted(window, then):
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                watched.removeEventFilter(self)
                QTimer.singleShot(0, then)
            return False

    window.installEventFilter(Watcher(window))


def run_program(file, then):
    """Through the real entry point, which imports things in an order of its own."""
    from resources_ui.app import main

    def watch():
        from PySide6.QtWidgets import QApplication, QMainWindow

        (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
        when_painted(window, lambda: then(window))
        enable()

    # Turning the collector back on is the last thing that start-up does before the event loop.
    enable, gc.enable, sys.argv = gc.enable, watch, ["gm-tool", file]
    main()


def run_empty_window(then):
    from PySide6.QtWidgets import QApplication, QMainWindow

    application, window = QApplication([]), QMainWindow()
    window.resize(1366, 740)
    when_painted(window, then)
    window.show()
    application.exec()


def report(window=None):
    os.write(1, b"ready\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        run_program(sys.argv[1], report)
    else:
        run_empty_window(report)
