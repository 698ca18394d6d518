"""Statements about the subsets of n labels that treat all labels alike."""

from typing import Any

from proofs.certifying.errors import NotCertified
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import FORMAT
from proofs.kernel.symmetry import NotSymmetric, check_by_symmetry
from proofs.language.terms import Term


def certificate(statement: Term, labels: int = 0) -> dict[str, Any]:
    """The first set of labels that the evaluation meets shows how many there are."""
    try:
        check_by_symmetry(statement, labels)
    except Rejected as error:
        cause = error.__cause__
        if not labels and isinstance(cause, NotSymmetric) and cause.constant:
            return certificate(statement, len(cause.constant))
        raise NotCertified(str(error)) from None
    return {"format": FORMAT, "steps": [["symmetry", labels]]}
