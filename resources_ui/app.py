"""The gm-tool command, which opens the window."""

import argparse
import builtins
import gc
import sys
from pathlib import Path

from gm_tool import VERSION


def main() -> int:
    parser = argparse.ArgumentParser(prog="gm-tool", description="Opens the GM Tool window.")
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
    try:
        import PySide6.QtWidgets  # noqa: F401

        # PySide's own reads the source of every module that is imported, for features that we do not use.
        builtins.__import__ = plain_import
        from resources_ui.shell import startup
    except ImportError as error:
        sys.exit(
            f"gm-tool: Qt could not be loaded ({error}). The README lists the system libraries it needs."
        )
    return startup.run(arguments.file, arguments.demo)


if __name__ == "__main__":
    sys.exit(main())
