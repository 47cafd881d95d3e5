"""What GM Tool has no use for. `binaries` then drops the shared libraries that nothing needs."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from packager.parts import Files
from packager.targets import Target

_UNUSED_MODULES = """
    __phello__ _bz2 _crypt _ctypes_test _curses* _dbm _gdbm _hashlib _lzma _msi _sqlite3 _ssl _test* _tkinter
    _uuid _xx* audioop config-* curses dbm distutils ensurepip idlelib lib2to3 msilib nis ossaudiodev
    pydoc_data readline sqlite3 ssl test tkinter turtle turtledemo unittest venv wsgiref xmlrpc xxlimited*
"""
# These want a newer expat than the systems have.
_UNUSED_ON_LINUX = "_elementtree pyexpat"
_FOR_DEVELOPERS = ".1 .bat .c .cmake .cpp .exe .h .hpp .ico .lib .orig .pxd .pxi .pyc .pyi .pyx .rst .typed"

_QT_MODULES = "QtCore QtGui QtPrintSupport QtWidgets"
_QT_PLUGINS = {
    "windows": "qsvg qsvgicon qwindows",
    "macos": "qsvg qsvgicon qcocoa",
    # The command line prints offscreen. The portal gives the desktop's file picker and its dark mode.
    "linux": """
        qsvg qsvgicon qxcb qoffscreen cupsprintersupport qxdgdesktopportal qwayland xdg-shell adwaita bradient
        composeplatforminputcontextplugin ibusplatforminputcontextplugin
    """,
}


def trimmed(files: Files, target: Target) -> Files:
    return {name: file for name, file in files.items() if _is_used(PurePosixPath(name), target)}


def _is_used(path: PurePosixPath, target: Target) -> bool:
    if str(path) == target.interpreter:
        return True
    if path.suffix in _FOR_DEVELOPERS.split():
        return False
    if path.is_relative_to(qt := f"{target.site}/PySide6"):
        return _is_used_of_qt(path.relative_to(qt), target)
    if path.is_relative_to(target.site):
        return True
    for folder in target.standard_folders:
        if path.is_relative_to(folder):
            module = path.relative_to(folder).parts[0].split(".")[0]
            unused = f"{_UNUSED_MODULES} {_UNUSED_ON_LINUX if target.system == 'linux' else ''}"
            return not any(fnmatchcase(module, pattern) for pattern in unused.split())
    return True


def _is_used_of_qt(path: PurePosixPath, target: Target) -> bool:
    name = path.name.split(".")[0]
    if "plugins" in path.parts:
        return name.removeprefix("lib") in _QT_PLUGINS[target.system].split()
    if len(path.parts) > 1:
        return path.is_relative_to("Qt/lib") or path.is_relative_to("support")
    return name in _QT_MODULES.split() or name.startswith("libpyside") or path.suffix in (".py", ".dll")
