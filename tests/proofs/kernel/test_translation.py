"""A formula that is true at a point is never reported unsatisfiable."""

import re

import pytest

from proofs.language.definitions import Definitions
from proofs.language.parser import parse
from proofs.language.sorts import INT, REAL
from proofs.language.source import show
from proofs.language.terms import make, variable
from proofs.oracle import solver, translation
from tests.proofs.kernel.model import truths
from tests.proofs.random_statements import ARITHMETIC, FREE, SCOPE, VARIABLES, Draw, read

ENGINES = pytest.mark.parametrize("engine", ["smt", "nlsat"])
INTERPRETED = """$i + $i; $i - $i; $i * $i; -$i; abs($r); max($r, $r); min($r, $r); $r / $r; $r**0;
    $r**3; $r**-1; $i**2; floor($r); ceil($r); $r if $b else $r; $s | $s; $s & $s; $s - $s;
    range($i, $i); {$i, $i}; {k for k in $s if k > $i}; $s <= $s; $s in subsets($s); $i in $s;
    $r in integers; $i in naturals; $r in interval($r, $r); $i < $i; $r <= $i; $i > $r; $r >= $r;
    $r != $r; implies($b, $b); $b or $b; all(k > $i for k in $s); any(k > $i for k in $s)"""


def unsatisfiable(formulas, engine):
    script = translation.script(formulas, arithmetic_only=engine == "nlsat")
    return solver.unsatisfiable(script, engine, 20_000)


def pinned(formula, point):
    """The formula, with equations that hold its variables at the point."""
    names = sorted(name for name, _ in formula.free if name != "u")
    return [formula, *(read(f"{name} == {show(point[name])}") for name in names)]


def as_true(formula, point):
    (holds,) = truths(formula, [point])
    assert holds is not None
    return formula if holds else make("not", formula)


@ENGINES
def test_a_formula_is_satisfiable_at_a_point_where_it_is_true(engine):
    draw, decided = Draw(engine), 0
    for trial in range(120):
        point = draw.point()
        text = draw.text("b", 4) if trial % 2 else draw.text("b", 4, ARITHMETIC)
        formula = as_true(read(text), point)
        assert not unsatisfiable(pinned(formula, point), engine), f"{formula} at {point}"
        if trial < 30:
            decided += unsatisfiable(pinned(make("not", formula), point), engine)
    assert decided >= 15, "z3 understands too little for this test to mean anything"


@ENGINES
@pytest.mark.parametrize("form", [form.strip() for form in INTERPRETED.split(";")])
def test_an_operator_keeps_its_values(form, engine):
    draw, facts = Draw(form), []
    for _ in range(25):
        point = draw.point()
        text = re.sub(
            r"\$(.)",
            lambda hole, point=point: f"({show(point[draw.choice(FREE[hole[1]])])})",
            form,
        )
        (value,) = truths(read(text), [point])
        facts.append(read(f"({text}) == {show(value)}"))
    assert not unsatisfiable(facts, engine)


SWAPS = {"m": "n", "n": "k", "k": "m", "x": "y", "A": "B", "sum": "max", "max": "min", "1": "2"}


@ENGINES
def test_terms_that_differ_in_one_word_do_not_share_a_symbol(engine):
    draw, compared = Draw(3), 0
    for _ in range(25):
        point, facts = draw.point(), []
        for _ in range(12):
            text = draw.fill("sum($r * n for n in %s for k in range(m))")
            word = draw.choice([w for w in re.finditer(r"\w+", text) if w[0] in SWAPS])
            other = text[: word.start()] + SWAPS[word[0]] + text[word.end() :]
            formula = parse(f"{text} != {other}", {**SCOPE, "k": read("n")})
            if truths(formula, [point]) == [True]:
                facts.append(formula)
        compared += len(facts)
        assert not unsatisfiable(facts, engine), facts
    assert compared >= 50


@ENGINES
@pytest.mark.parametrize(
    "text",
    [
        "exp(x) != log(x) != sqrt(x) != erf(x) != exp(x)",
        "root(0, -2, 0, 1) != root(1, -2, 0, 1)",
        "sum(k for k in A) != max(k for k in A) != min(k for k in A)",
        "sum(k for k in A for j in A if j > k) != sum(j for k in A for j in A if j > k)",
        "total(lambda k: k, A) != total(lambda k: n, A)",
        "any(len(range(k)) != len(range(j)) for k in A for j in A)",
        "any(f[1] != g[1] for f in vectors(1) for g in vectors(1) if f[0] == g[0])",
        "0 < x < 1",
        "2 * x == 1 and not x in integers",
        "n < x < n + 1",
        "x == 0 and 1 / x == 0 and x**0 == 1 and x * x**-1 == 0",
        "len(A) != len({1/2})",
    ],
)
def test_different_things_may_differ(text, engine):
    assert not unsatisfiable([read(text)], engine)


@ENGINES
def test_a_name_is_not_an_identity(engine):
    first, second = Definitions().define("c", "1"), Definitions().define("c", "2")
    calls = make("ne", make("call", data=first), make("call", data=second))
    variables = make("ne", variable("x", INT), variable("x", REAL))
    assert not unsatisfiable([calls, variables], engine)


@ENGINES
def test_no_name_reaches_z3(engine):
    formula = make("lt", variable("secret word", REAL), VARIABLES["x"])
    assert "secret" not in translation.script([formula], arithmetic_only=engine == "nlsat")
