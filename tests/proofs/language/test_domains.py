"""Membership of a domain, spelled out."""

import pytest

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.language.parser import parse
from proofs.oracle.rule import smt


def test_a_function_of_vectors_cannot_tell_equal_vectors_apart():
    variables = "for F in functions(vectors(1), reals) for p in vectors(1) for q in vectors(1)"
    false = goal = parse(f"any(F(p) != F(q) {variables} if p[0] == q[0])")
    steps = []
    for value in ("lambda p: p[1]", "lambda i: 0", "lambda i: i"):
        steps.append(rules.exhibit(goal, parse(value, sort=goal.args[1].data)))
        goal = steps[-1].conclusion.args[1].args[0]
    with pytest.raises(Rejected, match="z3 does not confirm"):
        smt(false, "smt", 100_000, *steps)
    true = parse(f"all(F(p) == F(q) {variables} if p[0] == q[0])")
    assert smt(true, "smt", 1_000_000).conclusion == true
