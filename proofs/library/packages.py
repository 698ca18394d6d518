"""Keeps a user's `lemmas.py`, `solvers.py` or `reports/` from standing in for ours."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[2]
_SIBLINGS = ("lemmas", "solvers", "surrogates", "reports")


class _SiblingFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(ROOT)]) if name in _SIBLINGS else None


def pin() -> None:
    """From now on, import our other packages from beside this one, whatever `sys.path` says."""
    if _SiblingFinder not in sys.meta_path:
        sys.meta_path.insert(0, _SiblingFinder)
