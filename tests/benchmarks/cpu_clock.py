"""The CPU time of the window's thread, from an action to the end of its repaint."""

import time
from collections import defaultdict

from PySide6.QtWidgets import QApplication

from tests.benchmarks.actions import pause


class CpuClock:
    def __init__(self):
        self.times = defaultdict(list)

    def timed(self, name, action):
        start = time.thread_time()
        action()
        for _ in range(3):
            QApplication.processEvents()
        self.times[name].append((time.thread_time() - start) * 1000)
        pause(25)

    def in_a_dialog(self, name, opener):
        self.timed(name, opener)
        QApplication.activeModalWidget().done(0)
