"""The gm-tool command, which opens the window."""

import argparse
import builtins
import gc
import sys
from pathlib import Path
from typing import NoReturn

from resources_ui import failure


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:  # as when two files are dropped on the program's icon
            failure.tell(f"{message}\n\n{self.format_usage()}")
        super().error(message)


def main() -> int:
    try:
        return _run()
    except Exception as error:
        failure.report_error(error)
        return 1


def _run() -> int:
    from gm_tool import VERSION

    parser = _Parser(prog="gm-tool", description="Opens the GM Tool window.")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a campaign; the last one by default"
    )
    parser.add_argument("--demo", action="store_true", help="open a fresh copy of the demo campaign")
    parser.add_argument("--version", action="version", version=f"GM Tool {VERSION}")
    arguments = parser.parse_args()
    if arguments.file and arguments.demo:
        parser.error("give a file or --demo, not both")

    # Nearly all that start-up makes is here to stay, so looking through it for garbage is time lost.
    gc.disable()
    plain_import = builtins.__import__
    import PySide6.QtWidgets  # noqa: F401

    # PySide's own reads the source of every module that is imported, for features that we do not use.
    builtins.__import__ = plain_import
    from resources_ui.shell import startup

    return startup.run(arguments.file, arguments.demo)


if __name__ == "__main__":
    sys.exit(main())
