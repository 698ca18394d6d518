"""Counts the trusted lines, by following the imports of `judge`: `python -m benchmarks.trusted`.

Each module counts once and whole, with its comments, under the first part that imports it. The
source is read and not run, so the folder of any version may be given.
"""

import argparse
import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

# Each part, and the modules through which alone the parts before it reach it.
PARTS = {
    "General proofs: the language, the rules and the verdict": ["kernel.verdict"],
    "The evaluator: instances, and the rule `compute`": ["language.evaluate", "kernel.instances"],
    "Finite checks, and quantifiers within an instance": ["kernel.refutation", "kernel.decisions"],
    "The finite check `symmetry`": ["kernel.symmetry"],
    "The rule `bilinear`": ["kernel.polyhedra"],
}
PRINTERS = {"proofs.language.source"}  # version 0.1.0 imports it, to word its errors
ORACLE = "oracle"  # `language/trust.py` loads its modules by name


def _file(root: Path, module: str) -> Path | None:
    path = root.joinpath(*module.split("."))
    return next((f for f in (path.with_suffix(".py"), path / "__init__.py") if f.is_file()), None)


def _imported(root: Path, module: str) -> Iterator[str]:
    """Also within functions. `proofs/__init__.py` only lists the public names."""
    file = _file(root, module)
    names = [module.rpartition(".")[0]]
    for node in ast.walk(ast.parse(file.read_bytes() if file else "")):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = module.rsplit(".", node.level - (file.stem == "__init__" if file else 0))[0]
            source = ".".join(filter(None, [package if node.level else "", node.module]))
            names += [source, *(f"{source}.{alias.name}" for alias in node.names)]
    return (name for name in names if name not in ("", "proofs") and _file(root, name))


def _reached(root: Path, starts: Sequence[str], closed: set[str]) -> dict[str, int]:
    found = [module for module in starts if _file(root, module) and module not in closed]
    for module in found:
        found += sorted(set(_imported(root, module)) - closed - set(found))
    files = {module: _file(root, module) for module in found}
    return {module: len(file.read_bytes().splitlines()) for module, file in files.items() if file}


def count(root: Path) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
    """The lines of each module, by part; and of those that only "trusting z3" adds."""
    doors = {part: [f"proofs.{door}" for door in listed] for part, listed in PARTS.items()}
    parts, closed = {}, {door for listed in doors.values() for door in listed} | PRINTERS
    for part, listed in doors.items():
        parts[part] = _reached(root, listed, closed - set(listed))
        closed |= parts[part].keys()
    oracle = [
        f"proofs.{ORACLE}.{file.stem}" for file in (root / "proofs" / ORACLE).glob("[a-z]*.py")
    ]
    return parts, _reached(root, sorted(oracle), closed)


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1])
    parser.add_argument("--modules", action="store_true", help="List the modules of each part.")
    options = parser.parse_args(arguments)
    parts, oracle = count(options.folder)
    if not any(parts.values()):
        parser.error(f"{options.folder} has no proofs/kernel/verdict.py")

    def show(name: str, modules: dict[str, int]) -> None:
        print(f"{sum(modules.values()):6,}  {name}")
        for module in sorted(modules) if options.modules else ():
            print(f"{modules[module]:12,}  {module}")

    for part, modules in parts.items():
        show(part, modules)
    print(f"{sum(sum(modules.values()) for modules in parts.values()):6,}  In all")
    if oracle:
        show('Besides, for a verdict that says "trusting z3"', oracle)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
