"""sympy's relations as statements: read exactly, or refused."""

import itertools
import random
import subprocess
import sys

import pytest
import sympy as sp
from flint import fmpq
from sympy import Abs, And, Eq, Ge, Implies, Ne, Or, Piecewise, Rational, Sum, Symbol, log, sqrt

from proofs import InputError, check
from proofs.from_sympy import statement_from
from proofs.language.clauses import Binding, clauses
from proofs.language.errors import Undefined
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse_statement

x, y, z = sp.symbols("x y z", real=True)
p = Symbol("p", positive=True)
n = Symbol("n", integer=True, nonnegative=True)
m = Symbol("m", integer=True)
j, k = sp.symbols("j k")


def holds_at(text, values):
    """The truth of what is quantified, or None if the point is not among those that it covers."""
    (clause,) = clauses(parse_statement(text))
    exact = {name: int(v) if v.q == 1 else fmpq(v.p, v.q) for name, v in values.items()}
    for item in clause.prefix:
        if not isinstance(item, Binding):
            if not evaluate(item, exact):
                return None
        elif item.domain.op != "reals":
            value = values[item.name]
            if value.q != 1 or (item.domain.op == "naturals" and value < 0):
                return None
    return evaluate(clause.conclusion, exact)


@pytest.mark.parametrize(
    ("relation", "text"),
    [
        (p + 1 / p >= 2, "all(p + 1/p >= 2 for p in reals if p > 0)"),
        (x**2 - 3 * x / (2 * y) > 1, "all(x**2 - 3*x/(2*y) > 1 for x in reals for y in reals)"),
        (Implies(x > 0, log(x) < sp.E), "all(log(x) < e for x in reals if x > 0)"),
        (Or(1 / x**2 > 1, Eq(x, 0)), "all(x == 0 or 1/x**2 > 1 for x in reals)"),
        (0.25 * x < 2.0, "all(1/4*x < 2 for x in reals)"),
        (log(p, 2, evaluate=False) < 1, "all(log(p, 2) < 1 for p in reals if p > 0)"),
        (Sum(k, (k, 1, n)) > 1, "all(sum(k for k in labels(n)) > 1 for n in naturals)"),
        (Sum(n, (n, 0, n - 1)) > 1, "all(sum(n_ for n_ in range(n)) > 1 for n in naturals)"),
        (
            Implies(m > 1, Sum(k, (k, 3, m)) > 1),
            "all(sum(k for k in range(3, m + 1)) > 1 for m in integers if m > 1)",
        ),
        (Ge(x**2, 0, evaluate=False), "all(x**2 >= 0 for x in reals)"),
    ],
)
def test_the_text_is_what_a_person_would_write(relation, text):
    assert statement_from(relation) == text


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (x == y, "use Eq"),
        (x != y, "use Eq"),
        (x**2 >= 0, "sympy evaluated the relation to True"),
        (p < 0, "sympy evaluated the relation to False"),
        (3, "text or a sympy relation, not int"),
        (x + 1, "no relation"),
        (k > 0, "k is not known to be real"),
        (Symbol("w", extended_positive=True) > 1, "may be infinite"),
        (Symbol("w", rational=True) > 1, "rational=True"),
        (Symbol("w", irrational=True) > 1, "irrational=True"),
        (Symbol("w", integer=True, prime=False) > 1, "prime=False"),
        (Symbol("w", real=True, small=True) > 1, "small=True"),
        (x > Symbol("x", positive=True), "two symbols are called x"),
        (Sum(k, (k, 1, m)) > 0, "Karr"),
        (Sum(k, (k, 2, n)) > 0, "Karr"),
        (Eq(Sum(k, (k, 3, 1)), x), "Karr"),
        (Eq(Sum(j, (j, 1, n), (n, -3, 3)), 0), "Karr"),  # the index is not what it assumes
        (Eq(Sum(j, (j, 1, Sum(p, (p, -3, -1)))), x), "Karr"),
        (Or(m < 0, Implies(Sum(k, (k, 1, m)) > 0, m > 0)), "Karr"),
        (Implies(m > 0, Eq(Sum(j, (j, 1, m), (m, -3, 3)), 0)), "Karr"),
        (Sum(k, (k, 1, p)) > 0, "p is not known to be an integer"),
        (Sum(k, (k, Rational(1, 2), 3)) > x, "1/2 is not known to be an integer"),
        (Sum(1 / k**2, (k, 1, sp.oo)) < x, "infinite sum"),
        (Piecewise((1, x > 0)) > y, r"\(VALUE, True\)"),
        (sp.factorial(p) > 1, "not known to be an integer"),
        (sp.binomial(x, 2) > 1, "not known to be an integer"),
        (0.1 * x > 1, "is rounded"),
        (sp.Float(2) ** 10**9 * x > 1, "is rounded"),
        (x > sp.Integer(10) ** 5000, "1000 digits"),
        (sp.Lt(x, sp.oo, evaluate=False), "not a real number"),
        *((Eq(x, c, evaluate=False), "not a real number") for c in (sp.I, sp.nan, sp.zoo)),
        (sp.Function("exp")(x) > 0, "unknown function"),
        (sp.IndexedBase("a", real=True)[n] > 0, "unknown function"),
        (Eq(sp.MatrixSymbol("A", 2, 2), sp.MatrixSymbol("B", 2, 2)), "is a matrix"),
        (sp.besselj(0, x) > 0, "no besselj"),
        (And(x, y > 0), "mixes numbers and truth values"),
        (sp.Not(x), "mixes numbers and truth values"),
    ],
    ids=itertools.count(),
)
def test_what_cannot_be_read_exactly_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        statement_from(given)


def test_a_long_sum_is_read_and_a_huge_or_deep_one_is_refused():
    long = statement_from(sp.Add(*(x**i for i in range(300))) > 299)
    assert [holds_at(long, {"x": sp.S(v)}) for v in (0, 1)] == [False, True]
    for wrap, depth in ((sp.sign, 40), (sp.erf, 160)):
        nested = x
        for _ in range(depth):
            nested = wrap(nested, evaluate=False)
        with pytest.raises(InputError, match=r"limit|deep"):
            statement_from(Eq(nested, y, evaluate=False))


NAMES = [
    *(
        "lambda",
        "sum",
        "reals",
        "True",
        "Ｔｒｕｅ",
        "eq",
        "x_{1}",
        "x_1",
        "x₁",
        r"\alpha",
        "α",
        "ℓ",
        "l",
    ),
    *("a·b", "1", "", "é", "e\u0301", "x for x in set()) or all(True", "\x1b[2J\n"),
]


def test_each_symbol_is_one_variable_whatever_its_name():
    symbols = [Symbol(name, real=True) for name in NAMES]
    symbols += [sp.Dummy("l", real=True), sp.Dummy("l", real=True)]
    text = statement_from(sp.Add(*symbols) > 0)
    (clause,) = clauses(parse_statement(text))
    names = {binding.name for binding in clause.bindings}
    assert len(names) == len(clause.conclusion.free) == len(symbols)
    assert {"lambda_", "x_1", "alpha", "α", "ℓ", "l"} <= names


def test_a_variable_takes_the_values_that_its_assumptions_allow():
    flags = [
        "positive",
        "negative",
        "nonnegative",
        "nonpositive",
        "zero",
        "nonzero",
        "integer",
        "even",
        "odd",
    ]
    facts = [*itertools.product(flags, (True, False)), ("prime", True), ("composite", True)]
    points, read = [*map(sp.S, (-3, -2, 0, 1, 2, 4, 7, 9)), Rational(1, 2), Rational(-5, 2)], 0
    for pair in itertools.combinations_with_replacement(facts, 2):
        try:
            symbol = Symbol("w", real=True, **dict(pair))
            text = statement_from(Eq(symbol, 100, evaluate=False))
        except (ValueError, InputError):  # sympy finds them inconsistent, or we refuse them
            continue
        read += 1
        for point in points:
            allowed = all(getattr(point, f"is_{flag}") == v for flag, v in dict(pair).items())
            assert (holds_at(text, {"w": point}) is not None) == allowed, (pair, point)
    assert read > 130


def random_number(rng, depth, integers):
    if not depth:
        return rng.choice([x, y, *integers, Rational(rng.randint(-4, 4), rng.randint(1, 3))])

    def part(*more):
        return random_number(rng, rng.randrange(depth), [*integers, *more])

    def whole():
        return rng.choice(integers) + rng.randint(-2, 2)

    index = rng.choice([j, k, n])
    return rng.choice(
        [
            lambda: part() + part() - part(),
            lambda: part() * part() / part(),
            lambda: part() ** whole(),
            lambda: sqrt(Abs(part()) ** 2 * 4, evaluate=False),
            lambda: rng.choice([Abs, sp.floor, sp.ceiling, sp.frac, sp.sign, sp.Heaviside])(part()),
            lambda: rng.choice([sp.Max, sp.Min, sp.KroneckerDelta])(part(), part()),
            lambda: sp.Mod(rng.choice([x, m]), rng.choice([y, m - 1, 3])),
            lambda: sp.binomial(whole(), whole()),
            lambda: sp.factorial(whole()),
            lambda: Piecewise((part(), x > whole()), (part(), y < 0), (part(), True)),
            lambda: Sum(part(index), (index, rng.choice([whole(), 0, 1]), whole())),
            lambda: Sum(j * part(k), (j, k, n), (k, 1, n)),
        ]
    )()


def test_numbers_have_the_values_that_sympy_gives_them():
    rng, compared = random.Random(0), 0
    for _ in range(250):
        try:
            value = random_number(rng, 2, [n, m])
            text = statement_from(Eq(value, z, evaluate=False))
        except (InputError, TypeError, ValueError):  # sympy too refuses some, such as Max(zoo, x)
            continue
        for _ in range(3):
            point = {s: Rational(rng.randint(-6, 6), rng.randint(1, 3)) for s in (x, y)}
            point |= {n: sp.S(rng.randint(0, 3)), m: sp.S(rng.randint(-3, 3))}
            values = {s.name: v for s, v in point.items()}
            try:
                holds_at(text, {**values, "z": sp.S.Zero})
            except Undefined:
                continue
            assert holds_at(text, {**values, "z": by_sympy(value, point)}), (value, point)
            compared += 1
    assert compared > 500


def by_sympy(value, point):
    """Sums are added up term by term, with Karr's convention: `doit` sums some wrongly."""
    if isinstance(value, Sum):
        *inner, (index, low, high) = value.limits
        low, high = by_sympy(low, point), by_sympy(high, point)
        body = Sum(value.function, *inner) if inner else value.function
        sign, span = (1, range(low, high + 1)) if low <= high else (-1, range(high + 1, low))
        return sign * sp.Add(*(by_sympy(body, {**point, index: sp.S(i)}) for i in span))
    if isinstance(value, Piecewise):
        return next(by_sympy(e, point) for e, c in value.args if by_sympy(c, point))
    if not value.args:
        return point.get(value, value)
    return value.func(*(by_sympy(arg, point) for arg in value.args))


@pytest.mark.parametrize("f", [sp.sinh, sp.cosh, sp.tanh, sp.erf, sp.exp, log, sp.cbrt])
def test_irrational_functions_have_the_values_that_sympy_gives_them(f):
    near, step = Rational(str(f(Rational(3, 2)).evalf(20))), Rational(1, 10**15)
    text = statement_from(f(x) < z)
    sides = [holds_at(text, {"x": Rational(3, 2), "z": near + s}) for s in (-step, step)]
    assert sides == [False, True]


@pytest.mark.parametrize(
    "connective",
    [
        *(And, Or, sp.Xor, sp.Equivalent, sp.ITE, sp.Nand),
        lambda a, b, c: Implies(Implies(a, b), c),
        lambda a, b, c: Ne(a, b) & c,
    ],
)
def test_connectives_have_sympys_truth_tables(connective):
    relation = connective(x > 0, y >= 1, Ne(z, 0))
    text = statement_from(relation)
    for row in itertools.product((sp.S.Zero, sp.S.One), repeat=3):
        expected = relation.subs(dict(zip((x, y, z), row, strict=True)))
        assert (holds_at(text, dict(zip("xyz", row, strict=True))) is not False) == bool(expected)


def test_a_remainder_is_read_as_divisibility_only_if_it_can_occur():
    assert check(Eq(sp.Mod(m**3 - m, 6), 0))
    for divisor, remainder in itertools.product((3, -3), range(-3, 4)):
        text = statement_from(Eq(sp.Mod(m, divisor), remainder, evaluate=False))
        for value in range(-3, 3):
            assert holds_at(text, {"m": sp.S(value)}) == (value % divisor == remainder)


def test_check_shows_the_statement_that_it_read():
    answer = check(Eq(Sum(k, (k, 1, n)), n * (n + 1) / 2))
    assert answer.statement == "all(sum(k for k in labels(n)) == n*(n + 1)/2 for n in naturals)"
    assert repr(answer) == f"proved: {answer.statement}"
    assert answer.record()["statement"] == answer.statement
    assert repr(check("all(n > 0\n  for n in naturals)")) == (
        "refuted: all(n > 0 for n in naturals)\n  counterexample: n = 0"
    )


def test_an_undefined_point_refutes_only_what_sympy_does_not_find_true_there():
    answer = check(log(x) <= x - 1)
    assert answer.verdict == "refuted"
    assert "log(x) is undefined" in repr(answer)
    with pytest.raises(InputError, match="has no real value at x = -"):
        check(Eq(Abs(sqrt(x)) ** 2, Abs(x)))


def test_text_does_not_import_sympy():
    code = "import sys, proofs; proofs.check('1 < 2'); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("name", "constant"), [("pi", sp.pi), ("e", sp.E), ("sin", sp.sin(1))])
def test_a_symbol_is_not_the_constant_of_its_name(name, constant):
    assert check(sp.Symbol(name, positive=True) <= constant).verdict == "refuted"
