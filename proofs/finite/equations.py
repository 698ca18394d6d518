"""Statements that follow from linear equations, by exact Gaussian elimination."""

from proofs.certifying.draft import Draft
from proofs.certifying.errors import NotCertified
from proofs.finite.consequences import cancel_factors, eliminate_equations, instantiate_at_ends
from proofs.language.symbolic import Junction


def by_elimination(draft: Draft) -> None:
    instantiate_at_ends(draft)
    cancel_factors(draft)
    while not draft.closed and eliminate_equations(draft):
        cancel_factors(draft)
    if draft.closed:
        return
    disjunctions = draft.facts(Junction)
    if not disjunctions:
        raise NotCertified("the linear equations among the hypotheses do not force the conclusion")
    draft.split(min(disjunctions), by_elimination)
