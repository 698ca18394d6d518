"""The rule `bilinear` accepts exactly what holds, as z3 and a list of all bases find."""

import itertools
import random

import pytest
from flint import fmpq, fmpq_mat

from proofs.kernel import polyhedra
from proofs.kernel.polyhedra import refute_bilinear
from proofs.language import symbolic as sym
from proofs.language.symbolic import EQ, GE, GT, LE, LT, NE, Compare
from proofs.oracle.decide import solve

X, Y = ([sym.lift(sym.unknown(f"{name}{i}")) for i in range(4)] for name in "xy")


def affine(rng, unknowns, constant):
    """Small coefficients make many vertices degenerate."""
    while not any(row := [rng.randint(-1, 1) for _ in unknowns]):
        pass
    return sym.total([constant, *(a * x for a, x in zip(row, unknowns, strict=True))])


def polytope(rng, unknowns):
    facts = [Compare(sign * x + 2, GE) for x in unknowns for sign in (1, -1)]
    facts += [Compare(affine(rng, unknowns, rng.randint(0, 2)), GE) for _ in range(4)]
    rng.shuffle(facts)
    return tuple(facts)


def vertices(facts, unknowns):
    rows = [
        [f.poly.terms.get(m, 0) for m in [(), *(min(x.terms) for x in unknowns)]] for f in facts
    ]
    found = set()
    for basis in itertools.combinations(rows, len(unknowns)):
        if (matrix := fmpq_mat([row[1:] for row in basis])).det():
            point = (1, *matrix.solve(fmpq_mat([[-row[0]] for row in basis])).entries())
            if all(sum(a * x for a, x in zip(row, point, strict=True)) >= 0 for row in rows):
                found.add(point[1:])
    return found


def accepts(fact, left, right=()):
    try:
        refute_bilinear(fact, left, right)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("seed", range(40))
def test_the_generators_are_the_vertices(seed):
    rng = random.Random(seed)
    unknowns = X[: rng.randint(1, 4)]
    facts = polytope(rng, unknowns)
    rays = polyhedra._generators((facts[:3], facts[3:]))[1].tolist()
    points = [tuple(fmpq(a, ray[0]) for a in ray[1:]) for ray in rays]
    assert sorted(points) == sorted(vertices(facts, unknowns))


@pytest.mark.parametrize("seed", range(20))
def test_the_largest_value_of_a_form_is_accepted_and_nothing_less(seed):
    rng = random.Random(seed)
    left, right = polytope(rng, X[:3]), polytope(rng, Y[:2])
    form = affine(rng, X[:3], 1) * affine(rng, Y[:2], 2) + X[0] * Y[1] * fmpq(1, 3)
    atoms = [min(x.atoms) for x in (*X[:3], *Y[:2])]
    pairs = itertools.product(vertices(left, X[:3]), vertices(right, Y[:2]))
    top = max(sym.Rewriter(dict(zip(atoms, x + y, strict=True))).number(form) for x, y in pairs)
    true, false = Compare(top - form, LT), Compare(form - top + fmpq(1, 10**30), GT)
    assert accepts(true, (left,), (right,))
    for fact in (false, sym.either(true, false), Compare(form - top, GE)):
        assert not accepts(fact, (left,), (right,))


def test_polyhedra_with_lines_rays_and_equations_agree_with_z3():
    rng, answers = random.Random(0), []
    for _ in range(150):
        signs = [rng.choice([GE, GE, LE, LE, EQ]) for _ in range(rng.randint(2, 6))]
        facts = tuple(Compare(affine(rng, X[:3], rng.randint(-1, 2)), s) for s in signs)
        fact = Compare(affine(rng, X[:3], rng.randint(-3, 1)), rng.choice([LT, GT]))
        if not solve(sym.both(*facts))[0]:
            answers.append(accepts(fact, (facts,)))
            assert answers[-1] == solve(sym.both(fact, *facts))[0]
    assert min(answers.count(True), answers.count(False)) >= 15


def test_what_is_not_convex_or_not_bilinear_is_refused():
    box = ((Compare(X[0], GE), Compare(X[0] - 1, LE)),)
    assert accepts(Compare(X[0], LT), box)
    assert not accepts(Compare(X[0], GT), ((Compare(X[0], NE),),))
    assert not accepts(Compare(X[0] * X[0] * 2 - X[0], LT), box)
    assert not accepts(Compare(X[0] + X[1], LT), box)
