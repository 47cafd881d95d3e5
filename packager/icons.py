"""The icon in each system's format."""

import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image

from packager.project import ROOT

SVG = ROOT / "assets/gm-tool.svg"


def write(path: Path, size: int) -> None:
    """The ending chooses the format. An .ico or .icns holds the smaller sizes too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _drawn(size).save(path)


def write_panel(path: Path) -> None:
    """The side of the setup's first and last pages, at twice NSIS's size for sharp screens."""
    panel, icon = Image.new("RGB", (328, 628), "#f6f4ef"), _drawn(200)
    panel.paste(icon, (64, 64), icon)
    panel.save(path)


def _drawn(size: int) -> Image.Image:
    return Image.open(BytesIO(subprocess.check_output(["resvg", f"--width={size}", SVG, "-c"])))
