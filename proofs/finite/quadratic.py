"""Statements that a quadratic form is positive definite or semidefinite."""

from collections.abc import Callable
from functools import partial

from flint import fmpq, fmpq_mat

from proofs.certifying.draft import Draft, fraction
from proofs.certifying.errors import NotCertified
from proofs.finite.consequences import eliminate_equations
from proofs.kernel.refutation import gram
from proofs.language.symbolic import GT, NE, Compare, Junction
from solvers import definite


def by_factorisation(draft: Draft) -> None:
    _by_gram_matrix(definite.least_eigenvalue, draft)


def by_semidefinite_program(draft: Draft) -> None:
    _by_gram_matrix(_semidefinite_bound, draft)


def _semidefinite_bound(matrix: fmpq_mat) -> fmpq:
    if matrix.nrows() > definite.MAX_SEMIDEFINITE:
        raise NotCertified(
            f"a semidefinite program may have {definite.MAX_SEMIDEFINITE} rows, "
            f"not {matrix.nrows()}: use definiteness"
        )
    if (estimate := definite.semidefinite_bound(matrix)) is None:
        raise NotCertified("the semidefinite program was not solved")
    return estimate


def _by_gram_matrix(estimate: Callable[[fmpq_mat], fmpq], draft: Draft) -> None:
    eliminate_equations(draft)  # a form need only be definite on the subspace that they cut out
    for index, fact in draft.facts(Compare).items():
        if draft.closed or fact.signs == NE or all(len(m) < 2 for m in fact.poly.terms):
            continue
        matrix = gram(fact.poly)[1] * (-1 if fact.signs & GT else 1)
        found = definite.decompose(matrix, estimate(matrix)) or definite.decompose_exactly(matrix)
        if found:
            squares = [[fraction(weight), *map(fraction, row)] for weight, row in found.squares]
            draft.apply(["definite", index, fraction(found.bound), squares])
            eliminate_equations(draft)  # the form may have to be zero, against the fact itself
            draft.spent.add(index)
    if draft.closed:
        return
    if not (disjunctions := draft.facts(Junction)):
        raise NotCertified("no quadratic form in the statement was shown to be definite")
    draft.split(min(disjunctions), partial(_by_gram_matrix, estimate))
