"""The facts of the library that look most like a statement."""

import math
from collections import Counter
from functools import cache

from proofs.authoring.claims import Claim
from proofs.authoring.files import library_claims
from proofs.language.clauses import clauses
from proofs.language.terms import Term, definitions_in, remembered, subterms

_VARIABLES = ("var", "bound", "apply", "number")
_ALIKE = {"ge": "le", "gt": "le", "lt": "le", "sub": "add", "neg": "add"}


def _symbol(term: Term) -> str:
    plain = term.data.name if term.op == "call" else _ALIKE.get(term.op, term.op)
    return "_" if term.op in _VARIABLES else str(plain)


@remembered
def _features(statement: Term) -> frozenset[tuple[str, ...]]:
    """Its symbols, and each with one that stands directly under it. A conclusion counts twice."""
    found: set[tuple[str, ...]] = set()
    conclusions = [("conclusion", clause.conclusion) for clause in clauses(statement)]
    for where, formula in [("anywhere", statement), *conclusions]:
        for part in subterms(formula):
            found.add((where, _symbol(part)))
            found.update((where, _symbol(part), _symbol(arg)) for arg in part.args)
    return frozenset(found)


@cache
def _facts() -> tuple[list[Claim], dict[tuple[str, ...], float]]:
    """With the weight of each feature, which is the greater the rarer it is."""
    facts = [claim for claim in library_claims() if claim.expected in ("proved", "cited")]
    counts = Counter(feature for claim in facts for feature in _features(claim.statement))
    return facts, {feature: math.log(len(facts) / count) for feature, count in counts.items()}


def nearby(statement: Term, count: int) -> list[Claim]:
    """The nearest first. One that speaks of a definition which the statement lacks is of no use."""
    (facts, weights), wanted = _facts(), _features(statement)
    known = set(definitions_in(statement))

    def likeness(claim: Claim) -> float:
        held = _features(claim.statement)
        return math.fsum(weights[f] for f in held & wanted) / math.fsum(weights[f] for f in held)

    usable = [claim for claim in facts if known.issuperset(definitions_in(claim.statement))]
    return sorted(filter(likeness, usable), key=likeness, reverse=True)[:count]
