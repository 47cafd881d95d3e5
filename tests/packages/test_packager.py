"""The checks that stop a bad package. scripts/check-package tries the packages themselves."""

import hashlib
import struct
import sys
from importlib.metadata import distribution
from pathlib import Path

import lief
import pytest

from packager import binaries, imports, licences, mach_o, trimming, wheels, windows
from packager.__main__ import deliver
from packager.parts import File, Part
from packager.project import ROOT, Unfit
from packager.targets import APPLE_SILICON, LINUX, WINDOWS

lief.disable_leak_warning()  # of what pytest still holds when it exits

OURS = Part("gm-tool", "1", (ROOT / "LICENSE",), is_wheel=True)
PYTHON = Part("python", "3", ())


def written(folder, part, texts):
    files = {}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
        files[name] = File(folder / name, part)
    return files


def test_a_package_over_the_limit_is_not_delivered(tmp_path):
    (dist := tmp_path / "dist").mkdir()
    for name, size in (("fits", 45_000_000), ("large", 45_000_001)):
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
    deliver(tmp_path / "fits", dist)
    with pytest.raises(Unfit, match="the limit is 45 MB"):
        deliver(tmp_path / "large", dist)
    assert [path.name for path in dist.iterdir()] == ["fits"]


@pytest.mark.parametrize(
    ("part", "content", "complaint"),
    [
        (Part("bare", "1", (), is_wheel=True), "", "bare has no licence text"),
        (Part("new", "1", OURS.licences, is_wheel=True), "\x7fELF", "new has compiled code"),
        (Part("rust", "1", OURS.licences, crates=("x\nLicence: MIT OR Odd-1.0",)), "", "Odd-1.0 has no text"),
    ],
)
def test_nothing_is_packed_without_its_licence(tmp_path, part, content, complaint):
    with pytest.raises(Unfit, match=complaint):
        licences.text(written(tmp_path, part, {"file": content}))


def test_the_licences_of_the_real_wheels_are_found():
    site = Path(distribution("python-calamine").locate_file(""))
    wanted = ("python-calamine", "pyside6-essentials")
    files = {name: file for name, file in wheels.files_in(site, LINUX).items() if file.part.name in wanted}
    text = licences.text(files)
    for words in (
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "GNU GENERAL PUBLIC LICENSE",
        "code.qt.io",
        "quick-xml",
    ):
        assert words in text
    assert "[licenses/LICENSE]" in text
    assert "selectolax" not in text


def test_the_notices_among_our_assets_count_as_licences(tmp_path):
    names = [f"assets/{name}" for name in ("fonts/OFL.txt", "icons/LICENSE", "pack/NOTICE", "chart.json")]
    texts = {name: (ROOT / name).read_text(encoding="utf-8") for name in names}
    record = {"x-1.dist-info/METADATA": "Name: x\nVersion: 1\n", "x-1.dist-info/RECORD": "\n".join(names)}
    written(tmp_path, OURS, texts | record)
    text = licences.text(wheels.files_in(tmp_path, LINUX))
    assert [texts[name].strip() in text for name in names] == [True, True, True, False]


@pytest.mark.parametrize(
    ("ours", "complaint"),
    [
        ("def later():\n    import ssl", "app imports ssl"),
        ("from PySide6 import QtNetwork", "app imports PySide6.QtNetwork"),
        ("import mail", "mail imports ssl"),
        ("import nowhere", "app imports nowhere"),
        ("import sys, careful\nfrom PySide6.QtCore import Qt", None),
    ],
)
def test_an_import_that_trimming_breaks_is_found(tmp_path, ours, complaint):
    others = {
        "Lib/ssl.py": "",
        "Lib/mail.py": "import ssl",
        "Lib/careful.py": "try:\n    import ssl\nexcept ImportError:\n    pass",
    }
    qt = {f"{WINDOWS.site}/PySide6/{name}": "" for name in ("__init__.py", "QtCore.pyd", "QtNetwork.pyd")}
    files = written(tmp_path, PYTHON, others | qt) | written(tmp_path, OURS, {f"{WINDOWS.site}/app.py": ours})
    if complaint:
        with pytest.raises(Unfit, match=complaint):
            imports.check(trimming.trimmed(files, WINDOWS), files, WINDOWS)
    else:
        imports.check(trimming.trimmed(files, WINDOWS), files, WINDOWS)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the Qt that is installed")
def test_only_the_libraries_that_are_loaded_are_packed():
    site = Path(distribution("PySide6-Essentials").locate_file(""))
    files = {name: file for name, file in wheels.files_in(site, LINUX).items() if "/PySide6/" in name}
    packed = {
        Path(name).name for name in binaries.with_needed_libraries(trimming.trimmed(files, LINUX), LINUX)
    }
    assert {"libQt6Svg.so.6", "libQt6WaylandClient.so.6", "libcupsprintersupport.so"} <= packed
    assert not {"libQt6Qml.so.6", "libQt6Network.so.6", "libqgtk3.so"} & packed


def test_a_universal_binary_is_cut_to_one_processor(tmp_path):
    intel, arm = (mach_o.THIN + struct.pack("<I", kind) + b"code" for kind in (0x01000007, 0x0100000C))
    table = struct.pack(">11I", 2, 0x01000007, 0, 48, 12, 0, 0x0100000C, 0, 60, 12, 0)
    (tmp_path / "both").write_bytes(mach_o.FAT + table + intel + arm)
    (tmp_path / "intel").write_bytes(intel)
    assert [mach_o.thinned(tmp_path / "both", each) for each in ("x86_64", "arm64")] == [intel, arm]
    with pytest.raises(Unfit, match="intel has no code for arm64"):
        mach_o.thinned(tmp_path / "intel", "arm64")


def test_a_changed_byte_breaks_a_signature():
    code = bytes(range(256)) * 20
    hashes = hashlib.sha256(code[:4096]).digest() + hashlib.sha256(code[4096:]).digest()
    directory = struct.pack(">9I4B", 0xFADE0C02, 104, 0, 0, 40, 0, 0, 2, len(code), 32, 2, 0, 12) + hashes
    signature = struct.pack(">5I", 0xFADE0CC0, 124, 1, 0, 20) + directory
    assert mach_o.is_sealed(code + signature, signature)
    assert not mach_o.is_sealed(code[:-1] + b"!" + signature, signature)


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(tmp_path):
    written(tmp_path, PYTHON, {"Lib/re/x.pyc": "", "Lib/re.pyc": ""})
    assert windows.removal(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\Lib\re.pyc"',
        r'Delete "$INSTDIR\Lib\re\x.pyc"',
        r'RMDir "$INSTDIR\Lib\re"',
        r'RMDir "$INSTDIR\Lib"',
    ]


def test_each_system_gets_its_own_pin_of_qt():
    linux, mac = ([pin for pin in wheels.pins(each) if "PySide6" in pin] for each in (LINUX, APPLE_SILICON))
    assert len(linux) == len(mac) == 1
    assert linux != mac
