"""The launcher for Linux desktops, which a wheel cannot install by itself."""

import re
import sys
from pathlib import Path

import platformdirs

from gm_tool.storage import files
from resources_ui import theme
from resources_ui.session import Session


def install(session: Session) -> None:
    share = platformdirs.user_data_path()
    icon, launcher = share / "icons/hicolor/scalable/apps/gm-tool.svg", share / "applications/gm-tool.desktop"
    # The desktop's PATH often lacks the folder into which pipx and uv install.
    program = re.sub(r'["`$\\]', r"\\\\\g<0>", str(Path(sys.argv[0]).absolute())).replace("%", "%%")
    entry = (
        theme.asset("gm-tool.desktop")
        .read_text(encoding="utf-8")
        .replace("Exec=gm-tool", f'Exec="{program}"')
    )
    for path, data in ((icon, theme.asset("gm-tool.svg").read_bytes()), (launcher, entry.encode())):
        files.make_folder(path.parent)
        files.write(path, [data])
    session.said.emit("GM Tool is now in the applications menu", "")
