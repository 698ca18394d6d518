"""Check the lemmas of the theory of surrogate losses by machine.

The names below are the public interface. Every other module may change without notice.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofs.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` and the kernel do not pay for the tactics.
    if not name.startswith("_") or name == "__all__":
        import_module("proofs.packages").make_way()
        api = import_module("proofs.api")
        if name in (*api.__all__, "__all__"):
            return getattr(api, name)
    raise AttributeError(f"module 'proofs' has no attribute {name!r}")
