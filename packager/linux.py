"""The .deb."""

import gzip
import hashlib
import subprocess
from pathlib import Path

from gm_tool import VERSION
from packager import binaries, icons, licences, runtime
from packager.project import AUTHORS, PROGRAMS, ROOT, SUMMARY, write_shell_launchers
from packager.targets import LINUX

_CONTROL = """\
Package: gm-tool
Version: {version}
Architecture: amd64
Maintainer: {authors}
Installed-Size: {size}
Depends: {libraries}, fonts-dejavu-core
Suggests: fonts-noto-cjk
Section: utils
Priority: optional
Description: {summary}
 GM Tool tracks a campaign, looks up what things cost and prints character
 ledgers. It saves itself, and everything can be undone.
 .
 This package holds its own Python and Qt.
"""


def make() -> Path:
    work = runtime.empty_folder(LINUX)
    root = work / "debian/gm-tool"
    home, share = root / "usr/lib/gm-tool", root / "usr/share"
    files = runtime.write(LINUX, home)
    compiled = [name for name, file in files.items() if binaries.is_binary(file)]
    not_qt = [name for name in compiled if not files[name].part.name.startswith(("pyside6", "shiboken6"))]
    subprocess.run(["strip", "--strip-unneeded", *not_qt], cwd=home, check=True)

    write_shell_launchers(home, LINUX.interpreter)
    (root / "usr/bin").mkdir()
    for program in PROGRAMS:
        (root / "usr/bin" / program).symlink_to(f"../lib/gm-tool/{program}")
    icons.write(share / "icons/hicolor/256x256/apps/gm-tool.png", 256)
    _put(share / "icons/hicolor/scalable/apps/gm-tool.svg", icons.SVG.read_bytes())
    _put(share / "applications/gm-tool.desktop", (ROOT / "assets/gm-tool.desktop").read_bytes())
    _put(share / "doc/gm-tool/copyright", licences.text(files).encode())
    _put(share / "doc/gm-tool/changelog.gz", gzip.compress((ROOT / "CHANGELOG.md").read_bytes(), mtime=0))

    packed = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in packed]
    _put(root / "DEBIAN/md5sums", "".join(sums).encode())
    size = sum(path.stat().st_size for path in packed) // 1024
    libraries = _libraries(work, [home / name for name in compiled])
    control = _CONTROL.format(
        version=VERSION, authors=AUTHORS, size=size, libraries=libraries, summary=SUMMARY
    )
    _put(root / "DEBIAN/control", control.encode())

    package = work / f"gm-tool_{VERSION}_amd64.deb"
    subprocess.run(
        ["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return package


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _libraries(work: Path, compiled: list[Path]) -> str:
    """The Debian packages that the binaries link to. It fails on a library that is nowhere."""
    (work / "debian/control").write_text("Source: gm-tool\n\nPackage: gm-tool\nArchitecture: amd64\n")
    # Debian asks for its own version of these two, whatever is used of them. That shuts out Ubuntu 22.04.
    (work / "debian/shlibs.local").write_text("libX11-xcb 1 libx11-xcb1\nlibzstd 1 libzstd1 (>= 1.4.0)\n")
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", *map(str, compiled)]
    return subprocess.check_output(command, cwd=work, text=True).strip().removeprefix("shlibs:Depends=")
