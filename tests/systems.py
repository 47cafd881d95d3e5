"""What the operating systems do differently."""

from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


def words_for_a_missing_file():
    """Windows has its own, in the user's language."""
    try:
        Path(uuid4().hex).stat()
    except FileNotFoundError as error:
        return error.strerror.lower().rstrip(".")


@contextmanager
def empty_registry():
    """Gives this process an empty key in place of HKEY_CURRENT_USER.

    The key is volatile: it never reaches the disk, and no lasting key can be made inside it.
    """
    import ctypes
    import winreg
    from ctypes.wintypes import HKEY

    api, user, key = ctypes.windll.advapi32, winreg.HKEY_CURRENT_USER, HKEY()
    name = rf"Software\gm-tool-tests-{uuid4().hex}"
    volatile, access = winreg.REG_OPTION_VOLATILE, winreg.KEY_ALL_ACCESS
    assert (
        api.RegCreateKeyExW(HKEY(user), name, 0, None, volatile, access, None, ctypes.byref(key), None) == 0
    )
    assert api.RegOverridePredefKey(HKEY(user), key) == 0
    try:
        yield
    finally:
        api.RegOverridePredefKey(HKEY(user), None)
        api.RegCloseKey(key)
        winreg.DeleteKey(user, name)
