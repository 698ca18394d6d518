"""The condition for being defined holds exactly where the evaluator finds a value."""

from functools import partial

import pytest

from proofs.language.definedness import definedness
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator, evaluate
from proofs.oracle.decide import decide
from tests.proofs.random_statements import IRRATIONAL, Draw, read


def has_value(evaluator, term, point):
    try:
        evaluator.value(term, point)
    except Undefined:
        return False
    return True


def test_definedness_agrees_with_the_evaluator():
    draw, evaluator, found = Draw(7), Evaluator(decide=partial(decide, effort=20_000)), []
    for trial in range(500):
        text = draw.fill("($r < $r) == $b" if trial % 2 else "$b", 5, IRRATIONAL)
        term = read(f"all({text} for u in functions(range(2), {{0, 1/2}}))")
        condition = definedness(term)
        for point in (draw.point() for _ in range(3)):
            try:
                found.append(has_value(evaluator, term, point))
                assert evaluator.value(condition, point) is found[-1], f"{term} at {point}"
            except Unknown:
                continue
    assert found.count(True) >= 500 and found.count(False) >= 300


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("all(z == 0 or 1 / z != 0 for z in reals)", True),
        ("all(1 / z != 0 or z == 0 for z in reals)", False),
        ("all(ratio(1, z) > 0 for z in reals if z > 0)", True),
        ("all(ratio(1, z) > 0 for z in reals if z >= 0)", False),
        ("any(1 / z > 0 for z in reals)", False),
        ("all(True for z in {w for w in reals if 1 / w > 0})", False),
        ("total(lambda k: 1 / k, {1, 2}) > 0", True),
        ("total(lambda k: 1 / k, {0, 1}) > 0", False),
        ("gap(1, 1/2) == 0", False),
        ("all(total(p, range(2)) > 0 for p in simplex(2))", True),
        ("all(total(p, range(3)) > 0 for p in simplex(2))", False),
        ("all(M[0, 2] > 0 for M in functions(range(1), vectors(3)))", True),
        ("all(M[2, 0] > 0 for M in functions(range(1), vectors(3)))", False),
        ("all(p in simplex(3) for p in simplex(2))", True),  # and it is false
        ("(lambda k: 1 / k) in vectors(2)", False),
        ("(lambda k: 1 / k) in vectors(labels(2))", True),
        ("max(z for z in interval(0, 1)) > 0", True),
        ("max(z for z in reals if z < 1) > 0", False),
        ("sup(z for z in reals if z < 1) > 0", True),
        ("inf(z for z in reals if z < 1) > 0", False),
        ("sup(z for z in interval(1, 0)) > 0", False),
        ("min(k for k in range(1, 1)) > 0", False),
        ("rank(lambda i, j: 1 / (i + j), range(2), labels(2)) > 0", True),
        ("rank(lambda i, j: 1 / (i + j), range(2), range(2)) > 0", False),
        ("all(t[1] >= 0 for t in tuples(range(2), range(2)))", True),
        ("all(t[2] >= 0 for t in tuples(range(2), range(2)))", False),
        ("all(t in tuples({0}, {1}) for t in tuples({0}, {1, 2}))", True),
        ("all(f[0] in tuples({0}, {1}) for f in functions({0}, tuples({0}, {1, 2})))", True),
        ("all(w[t] > 0 for w in simplex(tuples({0}, {1})) for t in tuples({0}, {1}))", True),
        ("all(w[t] > 0 for w in simplex(tuples({0}, {1})) for t in tuples({0}, {2}))", False),
        ("root(1, -2, 0, 1) > 0", True),
        ("root(2, -2, 0, 1) > 0", False),
    ],
)
def test_chosen_statements(text, defined):
    assert evaluate(definedness(read(text))) is defined
    assert has_value(Evaluator(), read(text), {}) is defined
