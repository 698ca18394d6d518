"""Check the lemmas of the theory of surrogate losses by machine.

The names in `api.py` are the public interface. Every other module may change without notice.
"""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofs.api import *  # noqa: F403


@cache
def _homes() -> dict[str, str]:
    """The module of each name. `api.py` is read and not run, so a program loads what it uses."""
    lines = ast.parse(Path(__file__).with_name("api.py").read_bytes()).body
    imports = [line for line in lines if isinstance(line, ast.ImportFrom)]
    return {alias.name: str(line.module) for line in imports for alias in line.names}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name not in _homes():
        raise AttributeError(f"module 'proofs' has no attribute {name!r}")
    import_module("proofs.packages").make_way()
    return getattr(import_module(_homes()[name]), name)


def __dir__() -> list[str]:
    return sorted(_homes())
