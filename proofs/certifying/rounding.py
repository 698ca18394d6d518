"""Forms that must be integers. Where one is not, the search splits between two integers."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat

from proofs.language.sorts import INT
from proofs.language.symbolic import Monomial, Number, polynomial, terms_of
from proofs.language.terms import Term
from proofs.language.work import METER


def integer_forms(
    values: Sequence[Number], tight: Sequence[Number], leaves: Mapping[str, Term]
) -> Iterator[Number]:
    """The `tight` values lie at their bounds. Splitting at single unknowns alone may never end."""

    def is_integer(monomial: Monomial) -> bool:
        return bool(monomial) and all(leaves[atom].sort == INT for atom in monomial)

    for value in values:
        terms = {m: fmpq(c) for m, c in terms_of(value).items() if is_integer(m)}
        top, bottom = [int(c.p) for c in terms.values()], [int(c.q) for c in terms.values()]
        if len(terms) > 1 and (unit := fmpq(math.lcm(*bottom), math.gcd(*top))) != 1:
            yield polynomial({m: c * unit for m, c in terms.items()})
    yield from _fixed_by(tight, is_integer)
    names: list[Any] = [name for name, leaf in leaves.items() if leaf.sort == INT]
    yield from (polynomial({(name,): 1}) for name in names)


def _fixed_by(values: Sequence[Number], is_integer: Callable[[Monomial], bool]) -> Iterator[Number]:
    """A basis of the integer forms that are constant where all the values are."""
    monomials = sorted({m for each in values for m in terms_of(each) if m})
    whole, real = ([m for m in monomials if is_integer(m) == side] for side in (True, False))
    if len(whole) < 2:
        return
    METER.spend(len(values) * len(monomials))
    echelon, rank = fmpq_mat([[terms_of(v).get(m, 0) for m in real + whole] for v in values]).rref()
    rows = [row[len(real) :] for row in echelon.tolist()[:rank] if not any(row[: len(real)])]
    if rows:
        matrix = fmpq_mat(rows).numer_denom()[0]
        hermite = fmpq_mat(matrix.transpose().hnf().tolist()[: len(rows)]).transpose()
        for row in (hermite.inv() * matrix).numer_denom()[0].lll().tolist():
            yield polynomial({m: int(c) for m, c in zip(whole, row, strict=True)})
