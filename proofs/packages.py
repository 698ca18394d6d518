"""Tells our packages, installed ones and an author's files apart, though their names may clash."""

import builtins
import importlib
import importlib.util
import site
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FRAMEWORK = ("proofs", "solvers")
SIBLINGS = ("lemmas", "solvers", "surrogates", "reports")
_PRIVATE = "_proofs_root"  # a package for ROOT, which reaches a sibling whose name is taken
_taken: set[str] = set()


class _SiblingFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(ROOT)]) if name in SIBLINGS else None


def pin() -> None:
    """For a process of our own: the siblings' names mean ours, whatever `sys.path` says."""
    if _SiblingFinder not in sys.meta_path and not _taken:
        sys.meta_path.insert(0, _SiblingFinder)


def make_way() -> None:
    """For a user's program: its `solvers.py` keeps that name, and our code still gets ours."""
    _taken.update(name for name in SIBLINGS if file_of(name) != ROOT / name / "__init__.py")
    if not _taken or _PRIVATE in sys.modules:
        return
    sys.modules[_PRIVATE] = root = ModuleType(_PRIVATE)
    root.__path__ = [str(ROOT)]
    plain, ours = builtins.__import__, {"proofs", _PRIVATE, *SIBLINGS} - _taken

    # A finder would not do: it is never asked for a name that has been imported already.
    def redirected(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level or _top(name) not in _taken or _top((globals or {}).get("__name__")) not in ours:
            return plain(name, globals, locals, fromlist, level)
        module = plain(f"{_PRIVATE}.{name}", globals, locals, fromlist)
        return module if fromlist else getattr(root, _top(name))

    builtins.__import__ = redirected


def import_ours(name: str) -> ModuleType:
    return importlib.import_module(f"{_PRIVATE}.{name}" if _top(name) in _taken else name)


def _top(name: object) -> str:
    return str(name).partition(".")[0]


def file_of(name: str) -> Path | None:
    """The file that a module came from or, for a top-level name, would come from."""
    file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
    if name.isidentifier() and name not in sys.modules:
        spec = importlib.util.find_spec(name)
        file = spec and spec.origin
    return Path(file).resolve() if isinstance(file, str) else None


def is_installed(name: str) -> bool:
    """Whether a module is the framework's or a package's, and so no author's lemma file."""
    top = _top(name)
    if top in FRAMEWORK or top in sys.stdlib_module_names:
        return True
    file = None if top == "lemmas" else file_of(top) or file_of(name)
    if file is None:
        return False
    # A package without an __init__.py has no file of its own, so its modules speak for it.
    depth = (file.name == "__init__.py") + (0 if file_of(top) else name.count("."))
    folder = file.parents[min(depth, len(file.parents) - 1)]
    return folder in _site_folders() or top in _recorded(folder)


@cache
def _site_folders() -> set[Path]:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return {Path(folder).resolve() for folder in folders}


@cache
def _recorded(folder: Path) -> set[str]:
    """What pip has put into some other folder, as with --target."""
    from importlib.metadata import Distribution

    records = (Distribution.at(path).files or () for path in folder.glob("*.dist-info"))
    return {_top(file.parts[0]) for files in records for file in files}
