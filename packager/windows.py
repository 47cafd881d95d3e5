"""The setup program. It is built on Linux, from nothing that has been near Wine."""

import subprocess
from pathlib import Path

from gm_tool import VERSION
from packager import icons, licences, runtime
from packager.parts import Part
from packager.project import AUTHORS, NAME, PROGRAMS, WINDOWED, python_code
from packager.targets import PYTHON, WINDOWS

_SOURCES = Path(__file__).with_name("windows_files")
_PYTHON_DLL = f"python{PYTHON.replace('.', '')}.dll"
_NSIS = Part("nsis", "", (Path("/usr/share/doc/nsis-common/copyright"),))


def make() -> Path:
    work = runtime.empty_folder(WINDOWS)
    home = work / "program"
    files = runtime.write(WINDOWS, home)
    # With this file Python ignores the registry and the environment, and so any other Python.
    (home / _PYTHON_DLL).with_suffix("._pth").write_text(f"DLLs\n{WINDOWS.library}\n{WINDOWS.site}\n")
    (home / "LICENCES.txt").write_text(licences.text(files, [_NSIS]), encoding="utf-8-sig", newline="\r\n")
    icons.write(work / "gm-tool.ico", 256)
    icons.write_panel(work / "panel.bmp")
    for program in PROGRAMS:
        _compile_launcher(program, work, home)

    (work / "remove.nsh").write_text(removal(home), encoding="utf-8")
    package = work / f"gm-tool-{VERSION}-windows-setup.exe"
    size = sum(path.stat().st_size for path in home.rglob("*")) // 1024
    names = {
        "NAME": NAME,
        "VERSION": VERSION,
        "AUTHORS": AUTHORS,
        "SIZE": size,
        "OUT": package,
        "PYTHON_DLL": _PYTHON_DLL,
    }
    defines = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run(
        ["makensis", "-V2", "-WX", "-NOCD", *defines, _SOURCES / "setup.nsi"], cwd=work, check=True
    )
    return package


def removal(home: Path) -> str:
    """Each file by name, and folders only if they are then empty, since a campaign may be among them."""
    lines = []
    for path in sorted(home.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(home).parts)
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _compile_launcher(program: str, work: Path, home: Path) -> None:
    windowed = program in WINDOWED
    names = {
        "NAME": NAME,
        "AUTHORS": AUTHORS,
        "VERSION": VERSION,
        "FILE": f"{program}.exe",
        "DESCRIPTION": NAME if windowed else f"{NAME} command line",
        "CODE": python_code(program),
    }
    header = [f'#define {name} "{value}"' for name, value in names.items()]
    (work / "launcher.h").write_text("\n".join([*header, f"#define NUMBERS {VERSION.replace('.', ',')},0\n"]))
    resources = [
        "x86_64-w64-mingw32-windres",
        "-I.",
        f"-I{_SOURCES}",
        f"{_SOURCES}/launcher.rc",
        "resources.o",
    ]
    subprocess.run(resources, cwd=work, check=True)
    gcc = ["x86_64-w64-mingw32-gcc", "-Os", "-s", "-Wall", "-Werror", "-I.", "-nostdlib", "-ffreestanding"]
    gcc += [f"-Wl,--entry=start,--stack=4194304,--subsystem={'windows' if windowed else 'console'}"]
    inputs = [f"{_SOURCES}/launcher.c", "resources.o", f"{home}/{_PYTHON_DLL}", "-lkernel32", "-lshell32"]
    subprocess.run([*gcc, *inputs, "-o", home / f"{program}.exe"], cwd=work, check=True)
