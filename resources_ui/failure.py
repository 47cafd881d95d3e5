"""Telling why the window could not open, with no help from Qt or a console. Imports wait until then."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_TITLE = "GM Tool could not start"
_AGAIN = "Installing GM Tool again should mend it."
_ALERT = ("on run argv", "display alert (item 1 of argv) message (item 2 of argv) as critical", "end run")
_ERROR_ICON_IN_FRONT = 0x10 | 0x10000


def log_path() -> Path:
    import platformdirs

    return platformdirs.user_log_path("gm-tool", appauthor=False) / "gm-tool.log"


def of_qt(cause: str) -> str:
    on_linux = "It needs a screen, and the system libraries that the manual lists under installing."
    return f"Qt could not be loaded: {cause}\n\n{on_linux if sys.platform == 'linux' else _AGAIN}"


def report_error(error: Exception) -> None:
    import traceback

    text = f"{type(error).__name__}: {error}"
    if isinstance(error, ImportError):
        # A library that fails to load is named by its module alone.
        is_qt = any(name in f"{error.name} {error.path}" for name in ("PySide6", "shiboken6"))
        text = of_qt(str(error)) if is_qt else f"A part of it is missing: {error}\n\n{_AGAIN}"
    widgets = sys.modules.get("PySide6.QtWidgets")
    has_qt = widgets and widgets.QApplication.instance()
    report(text, "".join(traceback.format_exception(error)), _qt_box if has_qt else None)


def report(text: str, details: str, box: Callable[[str], None] | None = None) -> None:
    from datetime import datetime

    with suppress(ImportError, OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        with log_path().open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {_TITLE}\n{details}", file=log)
        text += f"\n\nYour campaigns are untouched. The details are in {log_path()}."
    tell(text, box)


def tell(text: str, box: Callable[[str], None] | None = None) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"{_TITLE}. {text}", file=sys.stderr, flush=True)
    # What a launcher starts has no output at all, or one that nobody reads.
    if not (sys.stderr and sys.stderr.isatty()):
        (box or system_box)(text)


def system_box(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON_IN_FRONT)
    else:
        import subprocess

        # No one of these is on every desktop.
        for command in (
            ["osascript", *(f"-e{line}" for line in _ALERT), _TITLE, text],
            ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"],
            ["kdialog", "--title", _TITLE, "--error", text],
            ["xmessage", "-center", f"{_TITLE}. {text}"],
        ):
            with suppress(OSError):
                subprocess.run(command, check=False)
                return


def _qt_box(text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    box = QMessageBox(QMessageBox.Icon.Critical, "GM Tool", f"{_TITLE}.\n\n{text}")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
