"""Exact checks at fixed sizes, for a claim's `checks=[...]`. See docs/finite-checks.md."""

from proofs.certifying.errors import NotCertified
from proofs.finite.checks import (
    Check,
    definiteness,
    elimination,
    enumeration,
    faces,
    linear_programs,
    semidefinite_program,
    symmetry,
)

__all__ = [
    "Check",
    "NotCertified",
    "definiteness",
    "elimination",
    "enumeration",
    "faces",
    "linear_programs",
    "semidefinite_program",
    "symmetry",
]
