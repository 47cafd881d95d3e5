from random import Random

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from resources_ui.shell.startup import launch
from tests.ui.driver import Driver


@pytest.fixture
def start(qapp, qtbot):
    """Starts the program as its entry point does, and returns the GM's hands on it."""
    windows = []

    def start(file=None, demo=False):
        qapp.setStyle("Fusion")
        windows.append(launch(qapp, file, demo))
        windows[-1].session.rng = Random(1)
        windows[-1].showNormal()
        windows[-1].resize(1366, 740)
        return Driver(windows[-1])

    yield start
    for window in windows:
        window.files.put_away()
        window.session.opened = None
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(start):
    return start(demo=True)
