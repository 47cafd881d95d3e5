"""The CPU time of the window's thread, from an action to the end of its repaint."""

import json
import os
import time
import traceback
from collections import defaultdict
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

from tests.benchmarks.actions import pause


class CpuClock:
    def __init__(self):
        self.times = defaultdict(list)

    @contextmanager
    def reported(self):
        """Prints the times, or what went wrong, and ends the process."""
        try:
            yield
            print(json.dumps(self.times), flush=True)
        except Exception:
            traceback.print_exc()
        os._exit(0)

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
