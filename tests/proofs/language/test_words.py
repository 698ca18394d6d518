"""The everyday words mean what numpy and scipy mean by them, and print as they were written."""

import math
from contextlib import suppress

import numpy
import pytest
from scipy import special, stats

from proofs import Definitions, InputError, check
from proofs.kernel import rules
from proofs.language.definedness import definedness
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator, evaluate
from proofs.language.latex import latex
from proofs.language.parser import parse, parse_statement
from proofs.language.sorts import REAL
from proofs.language.source import source
from proofs.language.terms import ONE, ZERO, abstract, beta, instantiate, make, variable
from tests.proofs.kernel.model import truths
from tests.proofs.random_statements import RATIONAL, Draw, read

U, P, Q = [1 / 2, -2, 1 / 2], [1 / 4, 0, 3 / 4], [1 / 2, 1 / 4, 1 / 4]
VECTORS = {
    name: f"({entries}[i] for i in range(3))" for name, entries in {"u": U, "p": P, "q": Q}.items()
}
VALUES = {
    **{f"{a} {sign} {b}": eval(f"{a} {sign} {b}") for sign in ("%", "//")
       for a in (7, -7, 2.5) for b in (3, -3, 0.75)},
    **{f"gcd({a}, {b})": math.gcd(a, b) for a in (0, 12, -18) for b in (0, -8, 27)},
    **{f"{name}(3/4)": getattr(math, name)(0.75)
       for name in ("sin", "cos", "sinh", "cosh", "tanh", "log2", "log1p")},
    "pi": math.pi,
    "e**2 + e": math.e**2 + math.e,
    "ln(5) + log(5, 3)": math.log(5) + math.log(5, 3),
    "sigmoid(-3)": special.expit(-3),
    "xlogx(0) + xlogx(3) + xlogy(0, -1) + xlogy(2, 5)": special.xlogy([3, 2], [3, 5]).sum(),
    "prod(i + 1/2 for i in range(5) if i != 2)": 0.5 * 1.5 * 3.5 * 4.5,
    "prod(i for i in range(0))": 1,
    "dot({u}, {p})": numpy.dot(U, P),
    "norm({u})": numpy.linalg.norm(U),
    "norm({u}, 3)": numpy.linalg.norm(U, 3),
    "argmax({u})": numpy.argmax(U),
    "argmin({q})": numpy.argmin(Q),
    "softmax({u})[1]": special.softmax(U)[1],
    "entropy(softmax({u}))": stats.entropy(special.softmax(U)),
    "logsumexp({u})": special.logsumexp(U),
    "entropy({p})": stats.entropy(P),
    "kl({p}, {q})": stats.entropy(P, Q),
}  # fmt: skip
WRITTEN = [
    "all(n % 3 + n // 2 * gcd(n, 4) <= prod(i for i in range(n) if i > 1) for n in naturals)",
    "all(sin(pi * x) + cos(x) < e + ln(2) + log(3, x) + log2(x) + log1p(x) for x in reals)",
    "all(sigmoid(-x) * sinh(x) / cosh(x) == tanh(xlogx(x) + xlogy(x, 2)) for x in reals)",
    "all(softmax(u)(argmax(u)) >= dot(u, u) - norm(u, 3) for u in functions(range(3), reals))",
    "all(kl(p, softmax(p)) + entropy(p) >= logsumexp(p) + argmin(p) for p in simplex(range(2)))",
    "all(norm(p) <= 1 for p in simplex(range(2)))",
]


@pytest.mark.parametrize(("text", "value"), VALUES.items())
def test_a_word_has_its_usual_value(text, value):
    term = text.format(**VECTORS)
    assert evaluate(parse(f"abs(({term}) - ({value:.15f})) < 0.000000001")) is True


@pytest.mark.parametrize(
    "text",
    [
        *("1 % 0", "1 // 0", "log(2, 1)", "xlogx(-1)", "kl({q}, {p})"),
        *("softmax(i for i in range(3))[7]", "softmax(0 for i in range(2))[1 / 0]"),
        "all(softmax(u)[2] > 0 for u in functions(range(2), {{1}}))",
    ],
)
def test_a_word_is_undefined_where_its_formula_is(text):
    with pytest.raises(Undefined):
        evaluate(parse(text.format(**VECTORS)))


@pytest.mark.parametrize("text", WRITTEN)
def test_a_word_prints_as_it_was_written(text):
    term = parse_statement(text)
    assert source(term).replace(" ", "") == text.replace(" ", "")
    assert "exp" not in latex(term).replace("logsumexp", "")


def test_a_name_of_ones_own_hides_a_word():
    mine = Definitions()
    mine.define("sigmoid(x: real)", "x")
    mine.define("gcd(x: real)", "2 * x")
    text = "all(sigmoid(e) + gcd(pi) + prod == 8 for e in {1} for pi in {2} for prod in {3})"
    assert evaluate(parse_statement(text, mine)) is True


@pytest.mark.parametrize(
    "name", ["e", "pi", "sin(1)", "ln(2)", "gcd(2, 4)", "prod(2 for i in {1})"]
)
def test_a_variable_never_captures_a_word_in_print(name):
    variable = name.partition("(")[0]
    general = parse(f"all(any({variable} > x for {variable} in reals) for x in reals)")
    term = beta(instantiate(general.args[1], parse(name)))
    assert parse(source(term)) == term


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("expit(1)", "did you mean sigmoid"),
        ("softplus(1)", r"did you mean log\(1 \+ exp\(x\)\)"),
        ("LogSumExp(1)", "did you mean logsumexp"),
        ("sofmax(1)", "did you mean softmax"),
        ("xlogy(1)", r"is written xlogy\(x, y\)"),
        ("norm(3)", "must be a vector"),
        ("all(dot(u, v) > 0 for u in vectors(2) for v in vectors(3))", "one finite index set"),
        ("prod(x for x in reals)", "a product needs a finite domain"),
        ("tanh(" * 30 + "1" + ")" * 30, "too large once it is written out"),
    ],
)
def test_a_slip_is_named(text, advice):
    with pytest.raises(InputError, match=advice):
        parse(text)


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("all(sigmoid(x) + sigmoid(-x) == {} for x in reals)", 1, 2),
        ("all((n**3 - n) % {} == 0 for n in integers)", 6, 4),
        ("all(n**2 % 4 <= {} for n in integers)", 1, 0),
        ("all(gcd(n, n + {}) == 1 for n in naturals)", 1, 2),
        ("all(prod(i for i in labels(n)) == factorial(n + {}) for n in naturals)", 0, 1),
        ("all(sin({} * x) == 2 * sin(x) * cos(x) for x in reals)", 2, 3),
    ],
)
def test_check_decides_statements_with_words(text, true, false, tmp_path, cli):
    for value, verdict in (true, "proved"), (false, "refuted"):
        answer = check(text.format(value))
        assert (answer.verdict, answer.trusts_z3) == (verdict, False)
        answer.save(tmp_path / verdict)
        assert cli("recheck", tmp_path / verdict).code == 0


EVERYDAY = {
    **RATIONAL,
    "i": RATIONAL["i"] + "; gcd($i, $r); ($i % $i); ($r // $r); prod(!i for @i in $s)" * 4,
    "r": RATIONAL["r"].replace("u[$i]; u[$r];", "")
    + """; prod(!r for @i in $s if !b); ($r % $r); dot((!r for @i in A), (k for k in A));
         argmax(!r for @i in $s); xlogx(%r); sigmoid(%r); sin(%r); pi; e"""
    * 3,
}


def test_random_words_read_back_and_are_defined_where_the_condition_says():
    draw, seen = Draw("words"), set()
    for _ in range(300):
        term = read(draw.text("r", 4, EVERYDAY))
        assert read(source(term)) == term
        condition, point = definedness(make("eq", term, term)), draw.point()
        with suppress(Unknown):
            (expected,) = truths(condition, [point])
            try:
                Evaluator(decide=None).value(term, point)
            except Undefined:
                assert expected is not True, term
            else:
                assert expected is not False, term
            seen.add(expected)
        assert False not in truths(rules.normalise(term).conclusion, [point]), term
    assert seen >= {True, False}


def test_a_softmax_has_the_domain_of_its_argument():
    text = "all(softmax(u) in vectors({}) for u in functions(range(3), {{1}}))"
    assert [evaluate(parse(text.format(n))) for n in (2, 3)] == [False, True]
    assert evaluate(parse("softmax(0 for i in range(2)) in simplex({5, 6})")) is False


@pytest.mark.parametrize(
    "text",
    [
        "softmax(i for i in range(3))[0] < 1",
        "all(softmax(x * i for i in range(2))[0] > 0 for x in reals)",
        "all(entropy(softmax(u)[2 - i] for i in range(3)) > 0 for u in vectors(3))",
        "all(softmax(softmax(u))[y] > 0 for u in vectors(3) for y in range(3))",
        "all(softmax(M[0])[1] > 0 and softmax(M[1]) in vectors(2) "
        "for M in functions(range(2), vectors(3)))",
    ],
)
def test_any_softmax_reads_back(text):
    term = parse_statement(text)
    assert parse_statement(source(term)) == term
    assert "exp" in latex(term) or "softmax" in latex(term)


@pytest.mark.parametrize(("body", "name"), [("pi * r", "pi"), ("sigmoid(r)", "sigmoid(x: real)")])
def test_a_word_that_is_in_use_cannot_be_defined(body, name):
    using, hiding = Definitions(), Definitions()
    using.define("f(r: real)", body)
    hiding.define(name, "3")
    for clash in (lambda: using.define(name, "3"), lambda: Definitions(hiding, using)):
        with pytest.raises(InputError, match="also used with its usual meaning"):
            clash()


def test_a_hint_changes_no_rule():
    x = variable("x", REAL)
    plain, hinted = (
        rules.mean_value(abstract(x, make("pow", make("add", x, ZERO, hint=h), x)), ZERO, ONE)
        for h in ("", "e:")
    )
    assert plain.conclusion == hinted.conclusion
