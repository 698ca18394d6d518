"""Gives each lemma file imports of its own, as if it were the only file of the run.

Python knows a module by its name alone, so two files would otherwise share one `defs.py`.
"""

import importlib
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from types import ModuleType
from weakref import WeakKeyDictionary

from proofs.authoring.claims import Claim
from proofs.language.errors import InputError
from proofs.packages import SIBLINGS, file_of, is_installed


class Imports:
    """What one file has imported from its folder, or from a folder that it put on the path."""

    def __init__(self, file: Path) -> None:
        self.file = file
        # Last on the path, so that no neighbour hides a package.
        self.path = [*sys.path, str(file.parent)]
        self.modules: dict[str, ModuleType] = {}

    @contextmanager
    def in_force(self) -> Iterator[None]:
        outer, before, uncached = list(sys.path), set(sys.modules), sys.dont_write_bytecode
        sys.path[:] = self.path
        sys.modules.update(self.modules)
        # Cached bytecode misses an edit that keeps the size of a file and the second of its saving.
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        try:
            yield
        finally:
            added = {Path(entry).resolve() for entry in sys.path if entry not in outer}
            new = [name for name in sys.modules if name not in before]
            own = {name for name in new if _lies_in(name, {*added, self.file.parent})}
            self.modules = {n: sys.modules.pop(n) for n in new if n.partition(".")[0] in own}
            self.path, sys.dont_write_bytecode = list(sys.path), uncached
            sys.path[:] = outer

    def refuse_hidden(self) -> None:
        """A file from elsewhere on the path must not pass for a neighbour of the same name."""
        folder = self.file.parent
        near = {path.stem: path for path in folder.glob("*.py") if path != self.file}
        near |= {path.parent.name: path for path in folder.glob("*/__init__.py")}
        for name in filter(is_authors, near.keys() & sys.modules.keys() - {"__main__"}):
            if (far := file_of(name)) != near[name].resolve():
                raise InputError(
                    f"{self.file}: `import {name}` gives {far}, and not {near[name]}: "
                    "rename one of them, or take the first off PYTHONPATH"
                )


def is_authors(name: str) -> bool:
    return name not in SIBLINGS and not is_installed(name)


def _lies_in(name: str, folders: set[Path]) -> bool:
    """Whether this is an author's top-level module or package in one of the folders."""
    if not name.isidentifier() or not is_authors(name):
        return False
    known = getattr(sys.modules[name], "__dict__", {})
    places = known.get("__path__") or [known.get("__file__")]
    return any(place and Path(place).absolute().parent.resolve() in folders for place in places)


IMPORTS: WeakKeyDictionary[Claim, Imports] = WeakKeyDictionary()


def imports_of(claim: Claim) -> AbstractContextManager[None]:
    """For a function of the claim's author that runs later, and may import a neighbour then."""
    return IMPORTS[claim].in_force() if claim in IMPORTS else nullcontext()
