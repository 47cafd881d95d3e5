"""The icon in each system's format."""

import subprocess
from pathlib import Path

from PIL import Image

from packager.project import ROOT, WORK

SVG = ROOT / "assets/gm-tool.svg"


def write(path: Path, size: int) -> None:
    """The ending chooses the format. An .ico or .icns holds the smaller sizes too."""
    drawn = WORK / "icon.png"
    subprocess.run(["resvg", f"--width={size}", SVG, drawn], check=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(drawn) as image:
        image.save(path)
