"""Following what each binary loads, so that all of it is packed, and no more."""

import posixpath
import re
from collections.abc import Iterator

import lief

from packager import mach_o
from packager.parts import File, Files
from packager.project import Unfit
from packager.targets import Target

# It remarks on notes that it does not know.
lief.logging.set_level(lief.logging.LEVEL.CRITICAL)

_SHARED_LIBRARY = re.compile(r"\.(dll|dylib|so(\.\d+)+)$|\.framework/")
_MAGIC = (b"\x7fELF", b"MZ\x90\x00", mach_o.FAT, mach_o.THIN)

# Parts of Windows 10 from version 1809, which Qt needs anyway.
_OF_WINDOWS = re.compile(
    r"""(api-ms-win-(core|crt|shcore)-[-\w]+ | advapi32 | authz | bcrypt | bcryptprimitives | comdlg32 | d3d9
    | d3d11 | d3d12 | dwmapi | dwrite | dxgi | gdi32 | icuuc | imm32 | iphlpapi | kernel32 | mpr | mscms
    | netapi32 | ntdll | ole32 | oleaut32 | rpcrt4 | setupapi | shell32 | shlwapi | uiautomationcore | user32
    | userenv | uxtheme | version | winmm | ws2_32 | wtsapi32)\.dll | winspool\.drv""",
    re.VERBOSE | re.IGNORECASE,
)


def is_binary(file: File) -> bool:
    with file.source.open("rb") as opened:
        return opened.read(4) in _MAGIC


def with_needed_libraries(files: Files, target: Target) -> Files:
    """Without the shared libraries that neither Python, a module nor a plugin loads."""
    libraries = {name for name in files if _SHARED_LIBRARY.search(name) and "/plugins/" not in name}
    waiting = [name for name, file in files.items() if name not in libraries and is_binary(file)]
    needed = set(waiting)
    packed = {each.lower(): each for each in files}
    while waiting:
        found = set(_loaded_by(waiting.pop(), files, packed, target)) - needed
        needed |= found
        waiting += found
    # A framework's property lists come with it.
    frameworks = tuple(name.partition(".framework/")[0] + ".framework/" for name in needed)
    return {
        name: file
        for name, file in files.items()
        if name in needed or name not in libraries or name.startswith(frameworks)
    }


def _loaded_by(name: str, files: Files, packed: dict[str, str], target: Target) -> Iterator[str]:
    """`packed` has the names of the files, by their lower case."""
    places = {"windows": _windows_places, "linux": _linux_places, "macos": _macos_places}[target.system]
    for library, candidates in places(name, files, target):
        paths = (posixpath.normpath(each).lower() for each in candidates)
        if found := next((packed[path] for path in paths if path in packed), None):
            yield found
        elif target.system != "linux":  # there, the rest become the package's dependencies
            raise Unfit(f"{name} loads {library}, which is neither packed nor part of the system")


Places = Iterator[tuple[str, list[str]]]
"""Each library that a binary loads, with the paths at which it is looked for."""


def _windows_places(name: str, files: Files, target: Target) -> Places:
    binary = lief.PE.parse(files[name].source)
    assert binary
    # The top folder is first so that its C++ runtime, the newest, is the only one packed.
    folders = [".", posixpath.dirname(name) or "."]
    # Packages add these to the search when they are imported.
    folders += [f"{target.site}/{each}" for each in ("PySide6", "shiboken6", "rapidfuzz.libs")]
    for library in [str(each.name) for each in binary.imports] + [
        str(each.name) for each in binary.delay_imports
    ]:
        if not _OF_WINDOWS.fullmatch(library):
            yield library, [f"{folder}/{library}" for folder in folders]


def _linux_places(name: str, files: Files, target: Target) -> Places:
    binary = lief.ELF.parse(files[name].source)
    assert binary
    kinds = (lief.ELF.DynamicEntryRpath, lief.ELF.DynamicEntryRunPath)
    paths = [path for entry in binary.dynamic_entries if isinstance(entry, kinds) for path in entry.paths]
    folders = [path.replace("$ORIGIN", posixpath.dirname(name)) for path in paths]
    for library in map(str, binary.libraries):
        yield library, [f"{folder}/{library}" for folder in folders]


def _macos_places(name: str, files: Files, target: Target) -> Places:
    binary = mach_o.parsed(mach_o.thinned(files[name].source, target.processor))
    for command in binary.libraries:
        library = str(command.name)
        is_own_name = command.command == lief.MachO.LoadCommand.TYPE.ID_DYLIB
        if not is_own_name and not library.startswith(("/usr/lib/", "/System/Library/Frameworks/")):
            paths = [library.replace("@rpath", str(each.path)) for each in binary.rpaths] or [library]
            yield library, [path.replace("@loader_path", posixpath.dirname(name)) for path in paths]
