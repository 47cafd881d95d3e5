"""The launcher for Linux desktops, which a wheel cannot install by itself."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from gm_tool.storage import files
from resources_ui import theme
from resources_ui.session import Session

_HOME_OF_THE_DEB = "/usr/lib/gm-tool"
_IN_A_VALUE = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "%": "%%"})


def wanted() -> bool:
    """Not by the .deb: a second launcher would hide its own, and outlive it."""
    return sys.platform == "linux" and not Path(sys.executable).is_relative_to(_HOME_OF_THE_DEB)


def exec_value(command: Sequence[str]) -> str:
    """The Desktop Entry Specification escapes twice: within an argument's quotes, and then as any value."""
    return " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command).translate(
        _IN_A_VALUE
    )


def install(session: Session) -> None:
    share = platformdirs.user_data_path()
    icon, launcher = share / "icons/hicolor/scalable/apps/gm-tool.svg", share / "applications/gm-tool.desktop"
    # The desktop's PATH often lacks the folder into which pipx and uv install.
    program = Path(sys.argv[0]).absolute()
    command = [sys.executable, "-P", "-m", "resources_ui.app"] if program.suffix == ".py" else [str(program)]
    if "%" in command[0]:  # GNOME looks for the program before it has made %% into % again
        command.insert(0, "/usr/bin/env")
    entry = theme.asset("gm-tool.desktop").read_text(encoding="utf-8")
    entry = entry.replace("Exec=gm-tool", f"Exec={exec_value(command)}")
    for path, data in ((icon, theme.asset("gm-tool.svg").read_bytes()), (launcher, entry.encode())):
        files.make_folder(path.parent)
        files.write(path, [data])
    session.said.emit("GM Tool is now in the applications menu", "")
