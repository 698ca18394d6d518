"""Comparisons as the constraints of a linear program, in which each monomial is a variable."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from flint import fmpq

from proofs.certifying.draft import Draft, Step, fraction
from proofs.language.symbolic import EQ, GT, LT, NE, Compare
from solvers.linear import Constraint, Multipliers, contradiction

Combination = dict[Compare, fmpq]
ONE_OFF = 3  # after this many programs for one statement, they count as a sweep


def orientation(fact: Compare) -> int:
    return -1 if fact.signs & LT else 1


@lru_cache(maxsize=4096)  # sibling branches share nearly all their facts
def constraint(fact: Compare) -> Constraint:
    sign, terms = orientation(fact), fact.poly.terms
    return Constraint(
        {monomial: sign * c for monomial, c in terms.items() if monomial},
        sign * terms.get((), 0),
        "==" if fact.signs == EQ else ">" if fact.signs in (LT, GT) else ">=",
    )


def convex(draft: Draft) -> dict[Compare, int]:
    """The comparisons that a linear program can use, with their indices."""
    return {fact: index for index, fact in draft.facts(Compare).items() if fact.signs != NE}


def combination(facts: Sequence[Compare], multipliers: Multipliers) -> Combination:
    return {facts[j]: weight * orientation(facts[j]) for j, weight in multipliers.items()}


def farkas_step(found: Combination, indices: Mapping[Compare, int]) -> Step:
    """The kernel supplies the signs of single monomials itself, which keeps the step short."""
    needed = [fact for fact in found if len(fact.poly.terms) > 1]
    return ["farkas", [[indices[fact], fraction(found[fact])] for fact in needed]]


class Contradictions:
    """Finds contradictions among comparisons, and remembers them for the branches to come."""

    def __init__(self, one_off: int = ONE_OFF) -> None:
        self._one_off = one_off
        self._found: dict[Compare, list[Combination]] = {}  # by the last fact that they use

    def among(self, facts: Iterable[Compare]) -> Combination | None:
        available = dict.fromkeys(facts)
        for fact in reversed(available):
            for known in self._found.get(fact, ()):
                if known.keys() <= available.keys():
                    return known
        ordered = list(available)
        self._one_off -= 1
        multipliers = contradiction([*map(constraint, ordered)], sweep=self._one_off < 0)
        if not multipliers:
            return None
        found = combination(ordered, multipliers)
        self._found.setdefault(ordered[max(multipliers)], []).append(found)
        return found

    def close(self, draft: Draft) -> None:
        indices = convex(draft)
        if indices and not draft.closed and (found := self.among(indices)):
            draft.record(farkas_step(found, indices), False)
