"""Checking, without running anything, that what GM Tool imports is still there after trimming."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import PurePosixPath

from packager.parts import Files
from packager.project import Unfit
from packager.targets import Target


def check(packed: Files, untrimmed: Files, target: Target) -> None:
    """Follows every import of ours, and those of other modules that always run."""
    present, known = _modules(packed, target), _modules(untrimmed, target)
    ours = {module for module, name in present.items() if packed[name].part.name == "gm-tool"}
    waiting, seen = sorted(ours), set(ours)
    while waiting:
        module = waiting.pop()
        if not present[module].endswith(".py"):
            continue
        tree = ast.parse(packed[present[module]].source.read_bytes())
        package = module if present[module].endswith("/__init__.py") else module.rpartition(".")[0]
        for wanted in _imported(list(ast.walk(tree)) if module in ours else [*tree.body], package):
            if wanted not in present:
                # What was never a file is built into Python, is another system's, or is a name in a module.
                if wanted in known or not ("." in wanted or wanted in sys.stdlib_module_names):
                    raise Unfit(f"{module} imports {wanted}, which is not packed")
            elif wanted not in seen:
                seen.add(wanted)
                waiting.append(wanted)


def _modules(files: Files, target: Target) -> dict[str, str]:
    """The file of each module: its source, where it is compiled as well."""
    modules = {}
    folders = (target.site, *target.standard_folders)
    for path in sorted(map(PurePosixPath, files), key=lambda each: each.suffix == ".py"):
        folder = next(filter(path.is_relative_to, folders), None)
        if folder and path.suffix in (".py", ".so", ".pyd"):
            module = ".".join([*path.parent.relative_to(folder).parts, path.name.split(".")[0]])
            modules[module.removesuffix(".__init__")] = str(path)
    return modules


def _imported(nodes: list[ast.AST], package: str) -> Iterator[str]:
    """With the packages on the way to each."""
    for node in nodes:
        names = []
        if isinstance(node, ast.Import):
            names = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{each.name}" for each in node.names]
        for steps in (name.split(".") for name in names):
            yield from (".".join(steps[: count + 1]) for count in range(len(steps)))
