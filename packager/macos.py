"""The zipped .app."""

import plistlib
import subprocess
from pathlib import Path

from gm_tool import VERSION
from packager import binaries, icons, licences, mach_o, runtime
from packager.project import AUTHORS, NAME, Unfit, write_shell_launchers
from packager.targets import MACOS, Target


def make(target: Target) -> Path:
    work = runtime.empty_folder(target)
    contents = work / f"{NAME}.app/Contents"
    files = runtime.write(target, contents)
    for name, file in files.items():
        if binaries.is_binary(file):
            _check(contents / name, target)

    write_shell_launchers(contents / "MacOS", Path(target.interpreter).name)
    icons.write(contents / "Resources/gm-tool.icns", 1024)
    (contents / "Resources/LICENCES.txt").write_text(licences.text(files), encoding="utf-8")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_properties(target)))

    processor = "apple-silicon" if target.processor == "arm64" else "intel"
    package = work / f"gm-tool-{VERSION}-macos-{processor}.zip"
    subprocess.run(["zip", "-9qrXy", package, f"{NAME}.app"], cwd=work, check=True)
    return package


def _check(path: Path, target: Target) -> None:
    """That macOS will load the binary as it was written."""
    data = path.read_bytes()
    binary = mach_o.parsed(data)
    if signature := binary.code_signature:
        if not mach_o.is_sealed(data, data[signature.data_offset :]):
            raise Unfit(f"{path.name} does not match its signature")
    elif target.processor == "arm64":
        raise Unfit(f"{path.name} has no signature, which Apple silicon requires")
    if (oldest := mach_o.oldest_macos(binary)) > (MACOS, 0):
        raise Unfit(f"{path.name} needs macOS {oldest[0]}.{oldest[1]}, and the app is for {MACOS}")


def _properties(target: Target) -> dict[str, object]:
    campaign = {
        "CFBundleTypeName": f"{NAME} campaign",
        "CFBundleTypeRole": "Editor",
        "LSItemContentTypes": ["public.json"],
        "LSHandlerRank": "Alternate",
    }
    return {
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleIdentifier": "app.gm-tool.GMTool",
        "CFBundleName": NAME,
        "CFBundleExecutable": "gm-tool",
        "CFBundleIconFile": "gm-tool.icns",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "CFBundleDocumentTypes": [campaign],
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": f"{MACOS}.0",
        # The launcher is a script, which macOS would otherwise start under Rosetta.
        "LSArchitecturePriority": [target.processor],
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": f"Copyright © {AUTHORS}",
        "NSPrincipalClass": "NSApplication",
    }
