"""Where files go, and writing one so that it is wholly old or wholly new."""

import errno
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import platformdirs

from gm_tool.errors import GmToolError

_RESERVED_ON_WINDOWS = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)
_PAUSES = (0.05, 0.1, 0.2, 0.4)
HELD_OPEN = (
    "it is probably open in another program, such as Excel or a PDF reader. Close it there and try again"
)

T = TypeVar("T")


class WriteError(GmToolError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} could not be written: {cause}.")


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def data_folder() -> Path:
    return platformdirs.user_data_path("gm-tool", appauthor=False)


def campaigns_folder() -> Path:
    return platformdirs.user_documents_path() / "GM Tool"


def real(path: Path) -> Path:
    """The file itself, behind any links. Unlike Path.resolve, this never raises on a loop."""
    path = Path(os.path.realpath(path))
    return path if sys.platform == "win32" else as_spelt(path)  # Windows has seen to that already


def as_spelt(path: Path) -> Path:
    """An absolute path as the disk spells it. A Mac's answers to either case, and either form of an é."""
    spelt = Path(path.anchor)
    for name in path.parts[1:]:
        others = {name.swapcase(), *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))} - {name}
        # Listing a folder is slow, and needless on a disk that tells these apart.
        if any(os.path.lexists(spelt / other) for other in others) and os.path.lexists(spelt / name):
            with suppress(OSError):
                if name not in (names := os.listdir(spelt)):  # noqa: PTH208
                    name = next((each for each in names if _folded(each) == _folded(name)), name)
        spelt /= name
    return spelt


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())


def key_of(path: Path) -> str:
    """A short name for a place on disk."""
    path = real(path)
    return f"{safe_name(path.stem)}-{crc32(os.fsencode(os.path.normcase(path))):08x}"


def safe_name(name: str) -> str:
    """A file name that every system accepts, as close to this name as it can be."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f\u202a-\u202e\u2066-\u2069\s]+', " ", name)
    name = name.encode(errors="ignore")[:150].decode(errors="ignore").strip(" .") or "Campaign"
    return f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def unused_path(folder: Path, name: str, suffix: str = ".json") -> Path:
    path, number = folder / f"{safe_name(name)}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{safe_name(name)} {number}{suffix}"
    return path


def checksum(chunks: Iterable[bytes]) -> int:
    total = 0
    for chunk in chunks:
        total = crc32(chunk, total)
    return total


def write(
    path: Path, chunks: Iterable[bytes], last_check: Callable[[], None] | None = None
) -> os.stat_result:
    """Returns the new file's status. `last_check` runs just before the rename, and may raise to stop it."""
    target = real(path)
    # One fixed name, so that what a crash leaves behind is swept up by the next save.
    partial = target.parent / f".{key_of(target)}.saving"

    def rename() -> None:
        if last_check:
            last_check()
        partial.replace(target)

    try:
        try:
            _write_beside(target, partial, chunks)
            status = partial.stat()
            try:
                patiently(rename)
            except OSError as error:
                # The folder has just taken a file, and the old one is not read-only.
                if error.errno in (errno.EACCES, errno.EBUSY):
                    raise WriteError(path, f"{HELD_OPEN}, or choose another name") from error
                raise
        finally:
            with suppress(OSError):
                partial.unlink()
    except OSError as error:
        raise WriteError(path, cause_of(error)) from error
    # Makes the rename itself survive a power cut, where the system lets a folder be synced.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
    return status


def write_new(path: Path, chunks: Iterable[bytes]) -> None:
    def refuse_if_taken() -> None:
        if os.path.lexists(path):
            raise GmToolError(f"{path} exists already, and was left as it is.")

    refuse_if_taken()
    make_folder(path.parent)
    write(path, chunks, refuse_if_taken)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(folder, cause_of(error)) from error


def _write_beside(target: Path, partial: Path, chunks: Iterable[bytes]) -> None:
    old = target.stat() if target.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EISDIR, "It is a folder or a device")
    # A rename would slip past the old file's protection.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
    partial.unlink(missing_ok=True)
    with partial.open("xb") as file:
        if old:
            # A memory stick has no owners or permissions to keep.
            with suppress(OSError):
                partial.chmod(stat.S_IMODE(old.st_mode))
                if hasattr(os, "chown"):
                    os.chown(partial, old.st_uid, old.st_gid)
        file.writelines(chunks)
        file.flush()
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some network drives can do no better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def patiently(action: Callable[[], T]) -> T:
    """On Windows, a sync client or virus scanner that has a file open shuts others out for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
