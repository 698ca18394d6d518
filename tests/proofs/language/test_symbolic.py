"""Evaluating with unknowns, then putting in a point, is the same as evaluating at the point."""

from functools import partial

from flint import fmpq

from proofs.language import symbolic as sym
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.oracle import solver
from proofs.oracle.decide import Query, decide
from tests.proofs.random_statements import ARITHMETIC, RATIONAL, Draw, read

UNKNOWNS = {name: sym.unknown(name) for name in "xy"}
MORE = "; sqrt($r**2); floor($r); x; y; (x * $r); ($r / y); ($r / floor(x))"
GRAMMAR = {**RATIONAL, "r": RATIONAL["r"] + MORE}


def at(term, point):
    try:
        return Evaluator(decide=partial(decide, effort=50_000)).value(term, point)
    except Undefined:
        return None


def with_unknowns(term, point):
    lifted = {name: sym.lift(atom) for name, atom in UNKNOWNS.items()}
    try:
        return Evaluator(decide=None).symbolic(term, {**point, **lifted})
    except Undefined:
        return None, False


def test_symbolic_values_agree_with_values_at_a_point():
    draw, found = Draw(8), []
    for trial in range(600):
        term, point = read(draw.text("rb"[trial % 2], 5, GRAMMAR)), draw.point()
        try:
            value, defined = with_unknowns(term, point)
        except Unknown:
            continue
        for _ in range(4 if sym.unknowns_of(value, defined) else 0):
            point |= {name: draw.rational() for name in UNKNOWNS}
            put = sym.Rewriter({atom: point[name] for name, atom in UNKNOWNS.items()})
            settled = (put.formula if trial % 2 else put.number)(value)
            found.append(settled if put.formula(defined) is True else None)
            assert found[-1] == at(term, point), f"{term} at {point}"
    assert len(found) >= 800 and found.count(None) >= 30


def test_a_query_is_satisfiable_at_a_point_where_its_formula_is_true():
    draw, compared, decided = Draw(9), 0, 0
    grammar = {**ARITHMETIC, "r": ARITHMETIC["r"] + "; sqrt($r); floor($r); exp(%r); log($r)"}
    for _ in range(150):
        term, point = read(draw.text("b", 4, grammar)), draw.point()
        try:
            truth, (value, _) = at(term, point), with_unknowns(term, point)
        except Unknown:
            continue
        if truth is None or isinstance(value, bool):
            continue
        pins = [sym.compare(sym.lift(atom) - point[n], sym.EQ) for n, atom in UNKNOWNS.items()]
        for wanted in (truth, not truth)[: 1 + (compared < 20)]:
            query = Query(sym.both(value if wanted else sym.negate(value), *pins))
            unsatisfiable = solver.unsatisfiable(query.script, query.engine, 50_000)
            assert not (unsatisfiable and wanted == truth), f"{term} at {point}"
            decided += unsatisfiable
        compared += 1
    assert compared >= 60 and decided >= 10


def test_what_is_said_of_an_operation_holds_even_where_it_is_undefined():
    draw = Draw(13)
    for text in ("1 / x", "sqrt(x)", "floor(x)", "max(x, y)", "x if x < y else 2", "exp(x)"):
        (atom,) = with_unknowns(read(text), {})[0].atoms
        for x in (-1, 0, fmpq(1, 4), 2):
            put = sym.Rewriter({UNKNOWNS["x"]: x, UNKNOWNS["y"]: draw.rational()})
            assert decide(put.formula(sym.characterisation(atom))) is True, f"{text} at {x}"


def test_quantifiers_over_the_reals_agree_with_those_over_a_finite_set():
    draw, compared = Draw(10), 0
    for _ in range(60):
        outer, inner = draw.choices(["all", "any"], k=2)
        body = draw.text("b", 3, ARITHMETIC, {"r": "xy" * 3, "i": "n", "b": "P"})
        form, point = f"{outer}({inner}({body} for y in D) for x in D)", draw.point()
        expected = at(read(form.replace("D", "{0, 1/2}")), point)
        try:
            found = at(read(form.replace("D", "{z for z in reals if z in {0, 1/2}}")), point)
        except Unknown:
            continue
        assert found is expected, f"{form} at {point}"
        compared += 1
    assert compared >= 45


def test_a_root_is_told_from_its_close_neighbour():
    # The roots of (N x - N)**2 - 2 lie within 1e-29 of each other.
    n = 10**30
    low, high = (sym.operation("root", k, n * n - 2, -2 * n * n, n * n) for k in (0, 1))
    assert decide(sym.compare(high - low, sym.GT)) is True
    assert decide(sym.compare(high + low - 2, sym.EQ)) is True
    assert decide(sym.compare(high - 1 - fmpq(1, n), sym.LE)) is False
