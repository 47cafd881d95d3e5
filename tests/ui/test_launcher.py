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
    ("platform", "python", "wanted"),
    [
        ("linux", "/home/gm/.local/share/uv/tools/gm-tool/bin/python", True),
        ("linux", "/usr/lib/gm-tool/bin/python3.11", False),
        ("win32", "C:/Python/python.exe", False),
        ("darwin", "/usr/local/bin/python3", False),
    ],
)
def test_it_is_offered_only_where_there_is_none(monkeypatch, platform, python, wanted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "executable", python)
        found = desktop.wanted()
    assert found == wanted


@on_linux
def test_its_command_starts_a_program_that_was_run_as_a_module(gm, home, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["resources_ui/app.py"])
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
    monkeypatch.setattr(sys, "argv", [str(program)])
    desktop.install(gm.session)
    launcher = home / "data/applications/gm-tool.desktop"
    subprocess.run(["desktop-file-validate", launcher], check=True)
    said = subprocess.check_output(["gio", "launch", launcher, "/a b.json"], text=True, timeout=60)
    assert said == "started on /a b.json\n"
