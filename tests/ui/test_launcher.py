"""The launcher for Linux desktops."""

import shutil
import subprocess
import sys

import pytest

from resources_ui.shell import desktop

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such launchers")


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("/a b/c", r'"/a b/c"'),
        ("a\\b", r'"a\\\\b"'),  # the specification's own example
        ('$`"', r'"\\$\\`\\""'),
        ("50%\n", r'"50%%\n"'),
    ],
)
def test_a_path_is_escaped_as_the_specification_says(word, written):
    assert desktop.exec_value([word]) == written


@pytest.mark.parametrize(
    ("platform", "frozen", "packaged", "wanted"),
    [
        ("linux", False, True, True),
        ("linux", True, False, True),
        ("linux", True, True, False),
        ("win32", False, False, False),
        ("darwin", True, False, False),
    ],
)
def test_it_is_offered_only_where_there_is_none(monkeypatch, tmp_path, platform, frozen, packaged, wanted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "frozen", frozen, raising=False)
        patch.setattr(desktop, "PACKAGES_LAUNCHER", tmp_path if packaged else tmp_path / "none")
        found = desktop.wanted()
    assert found == wanted


@on_linux
def test_its_command_starts_the_program(gm, home, tmp_path):
    gm.menu("Add to the applications menu")
    entry = (home / "data/applications/gm-tool.desktop").read_text(encoding="utf-8")
    command = entry.split("Exec=")[1].split(" %f")[0]
    said = subprocess.check_output(f"{command} --version", shell=True, cwd=tmp_path, text=True)
    assert said.startswith("GM Tool")


@on_linux
@pytest.mark.skipif(not (shutil.which("gio") and shutil.which("desktop-file-validate")), reason="needs both")
@pytest.mark.parametrize("folder", ["a\\b $c \"d\" `e` 'f'", "100% Łódź"])
def test_a_desktop_starts_it_from_an_awkward_folder(gm, home, tmp_path, monkeypatch, folder):
    program = tmp_path / folder / "gm-tool"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\necho "started on $1"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    desktop.install(gm.session)
    launcher = home / "data/applications/gm-tool.desktop"
    subprocess.run(["desktop-file-validate", launcher], check=True)
    said = subprocess.check_output(["gio", "launch", launcher, "/a b.json"], text=True, timeout=60)
    assert said == "started on /a b.json\n"
