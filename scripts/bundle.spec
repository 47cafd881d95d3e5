# For PyInstaller: the window and the command line, sharing one folder of libraries.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# Tabs, dialogs and subcommands are imported on first use, where PyInstaller cannot see them.
modules = [*collect_submodules("resources_ui"), *collect_submodules("chardet"), "gm_tool_assets", "gm_tool_docs"]
# Compiled modules import some of their own parts.
modules += [*collect_submodules("selectolax"), "clevercsv.cparser", "clevercsv.cabstraction"]
data = [file for package in ("gm_tool_assets", "gm_tool_docs", "chardet") for file in collect_data_files(package)]

parts = []
for name, module, console in (("gm-tool", "app", False), ("gm-tool-cli", "cli.main", True)):
    script = Path(SPECPATH) / f"{name}.py"
    script.write_text(f"import sys\nfrom resources_ui.{module} import main\nsys.exit(main())\n")
    found = Analysis([str(script)], hiddenimports=modules, datas=data, excludes=["tkinter"])
    program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=name, console=console)
    parts += [program, found.binaries, found.datas]
COLLECT(*parts, name="gm-tool")
