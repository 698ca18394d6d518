"""The one door from the trusted code to z3, and the count of what z3's word was taken for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from proofs.language.errors import Unknown
from proofs.language.symbolic import Truth

EFFORT = 3_000_000  # of one query, in z3's units
LOGS: list[list[str]] = []
Decide = Callable[[Truth], bool]  # the truth of a formula with no free unknown; or raises Unknown


def oracle(module: str) -> Any:
    """A module of `proofs.oracle`. Only a step that has no certificate loads one."""
    try:
        import_module("z3")
    except ImportError:
        raise Unknown(
            "a step takes z3's word, and z3 cannot be imported: install z3-solver"
        ) from None
    return import_module(f"proofs.oracle.{module}")


def by_z3(formula: Truth) -> bool:
    return bool(oracle("decide").decide(formula))


@contextmanager
def trusted_queries() -> Iterator[list[str]]:
    """Collects the queries on which z3 is trusted within the block."""
    LOGS.append([])
    try:
        yield LOGS[-1]
    finally:
        LOGS.pop()
