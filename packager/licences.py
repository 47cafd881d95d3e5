"""One text with the licences of everything that is packed."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from packager.binaries import is_binary
from packager.parts import Files, Part
from packager.project import NAME, Unfit

_TEXTS = Path(__file__).with_name("licence_texts")
_COMPILED_IN: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("compiled_in.toml").read_text(encoding="utf-8")
)


def text(files: Files, others: Iterable[Part] = ()) -> str:
    """The others are parts that wrap the files, such as an installer."""
    parts = sorted(
        {file.part for file in files.values()} | {*others},
        key=lambda each: (each.name != "gm-tool", each.name),
    )
    compiled = {file.part for file in files.values() if file.part.is_wheel and is_binary(file)}
    sections, named = {}, set[str]()
    for part in parts:
        if part in compiled and part.name not in _COMPILED_IN:
            raise Unfit(f"{part.name} has compiled code; say what is in it in packager/compiled_in.toml")
        notices = "\n\n".join([_COMPILED_IN.get(part.name, "").strip(), *part.crates]).strip()
        if not part.licences and not _named_in(notices):
            raise Unfit(f"{part.name} has no licence text")
        named |= _named_in(notices)
        texts = [f"[{path.parent.name}/{path.name}]\n\n{_read(path)}" for path in part.licences]
        sections[f"{part.name} {part.version}".strip()] = "\n\n".join([*texts, notices]).strip()

    contents = "\n".join(f"  {title}" for title in sections)
    for name in sorted(named):
        if not (path := _TEXTS / f"{name}.txt").exists():
            raise Unfit(f"the licence {name} has no text in packager/licence_texts")
        sections[f"Licence: {name}"] = _read(path)
    opening = f"{NAME} is made of these parts. Their terms follow, and then the licences that those name."
    rule = "=" * 79
    body = (f"{rule}\n{title}\n{rule}\n\n{section}" for title, section in sections.items())
    return "\n\n".join([opening, contents, *body]) + "\n"


def _named_in(notices: str) -> set[str]:
    lines = " ".join(re.findall(r"^Licence: (.*)", notices, re.MULTILINE))
    return set(re.findall(r"[-.\w]+", lines)) - {"AND", "OR", "WITH"}


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig").strip("\n")
