"""An unexpected exception is logged and told in plain words. Qt would only print it and carry on."""

import faulthandler
import logging
import os
import sys
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from gm_tool.errors import GmToolError
from resources_ui.failure import log_path
from resources_ui.widgets.messages import Message, inform


def report_crashes() -> None:
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = logging.FileHandler(log_path(), encoding="utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logging.getLogger().addHandler(handler)
        # A crash inside Qt raises nothing. The descriptor stays open for as long as the process lives.
        faulthandler.enable(os.open(log_path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666))

    def tell(text: str) -> None:
        # A fault in painting would otherwise pile up one message for each repaint.
        if not isinstance(QApplication.activeModalWidget(), Message):
            windows = (
                each
                for each in QApplication.topLevelWidgets()
                if isinstance(each, QMainWindow) and each.isVisible()
            )
            inform(next(windows, None), text)

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        text = str(error)
        if not isinstance(error, GmToolError):
            with suppress(OSError):
                logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
            if sys.stderr:
                sys.__excepthook__(kind, error, trace)
            text = (
                "Something went wrong inside GM Tool. Your campaign is safe: an action happens whole "
                f"or not at all, and the ledger shows which.\n\n{kind.__name__}: {error}\n\n"
                f"The details are in {log_path()}."
            )
        QTimer.singleShot(0, lambda: tell(text))

    sys.excepthook = hook
