"""What the program remembers between runs, apart from the campaigns."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs

from gm_tool.errors import GmToolError
from gm_tool.storage import files

RECENT_FILES = 8


class Preferences(msgspec.Struct):
    scheme: str = "system"
    text_size: Annotated[int, msgspec.Meta(ge=50, le=300)] = 100
    geometry: bytes = b""
    tab: str = "party"
    character: int | None = None
    last: str = ""  # the campaign that was open
    recent: list[str] = []
    bands: str = ""  # as last used in an import
    coins: str = ""

    def __post_init__(self) -> None:
        self.tab = self.tab.lower().replace(" ", "_")  # older files hold the tab's title

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(_path().read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.MsgspecError):
            return cls()

    def save(self) -> None:
        # Nothing here is worth interrupting a game for.
        with suppress(GmToolError, UnicodeError):
            files.make_folder(_path().parent)
            files.write(_path(), [msgspec.json.encode(self)])

    def opened(self, path: Path) -> None:
        if self.last != str(path):
            self.last = str(path)
            self.recent = [self.last, *(each for each in self.recent if Path(each) != path)][:RECENT_FILES]
            self.save()

    def forget(self, name: str) -> None:
        self.recent = [each for each in self.recent if each != name]
        self.last = "" if self.last == name else self.last
        self.save()


def _path() -> Path:
    return platformdirs.user_config_path("gm-tool", appauthor=False) / "preferences.json"
