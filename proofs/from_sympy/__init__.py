"""sympy's relations as statements. docs/check.md says how each part is read.

Wherever the statement is defined, it has the value that sympy gives the relation.
"""

import sys

from proofs.language.errors import InputError


def statement_from(given: object) -> str:
    """Text as it is, and a sympy relation as text. Only the second imports sympy."""
    if isinstance(given, str):
        return given
    if isinstance(given, bool):
        raise InputError(
            f"the statement is Python's {given}. On sympy's expressions, == and != compare how "
            "they are written: use Eq(a, b) or Ne(a, b)"
        )
    sympy = sys.modules.get("sympy")
    if sympy is None or not isinstance(given, sympy.Basic):
        kind = type(given).__name__
        raise InputError(f"the statement must be text or a sympy relation, not {kind}")
    from proofs.from_sympy.relations import statement_of

    return statement_of(given)
