from pathlib import Path

from filelock import FileLock, Timeout

from gm_tool.errors import GmToolError
from gm_tool.storage.files import data_folder


class InUse(GmToolError):
    pass


class Lock:
    """One writer to a campaign. The system holds the lock, so a crash releases it.

    It is taken on a file in the data folder, since one on the campaign would be lost at the first save.
    """

    def __init__(self, key: str, path: Path) -> None:
        self._lock = FileLock(data_folder() / "locks" / f"{key}.lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InUse(f"{path.name} is open in another GM Tool window.") from None
        except OSError:
            # A broken data folder must not shut the GM out. Each save still checks the file first.
            pass

    def release(self) -> None:
        self._lock.release()
