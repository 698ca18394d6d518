"""Each rule, applied to random inputs, gives only theorems that the exact evaluator confirms.

Many of the inputs break a side condition, so a rule that lost its check gives a false theorem here.
"""

import pytest

from proofs.certifying.lemmas import refutation_of
from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import RULES, assume
from proofs.language.sorts import BOOL, INT, REAL, SET, function
from proofs.language.terms import beta, instantiate, make, number, substitute
from proofs.oracle.rule import smt
from tests.proofs.kernel.model import confirmations
from tests.proofs.random_statements import ARITHMETIC, NOTATION, VARIABLES, Draw, read

N = VARIABLES["n"]
RING = {"r": "($r + $r); ($r - $r); ($r * $r); ($r / $r); (-$r); $r**2; $r**-1; $r**0"}


def formula(draw):
    return draw.term("$b")


def assumption(draw):
    return rules.assume(formula(draw))


def discharge(draw):
    first, second = formula(draw), formula(draw)
    premise = draw.choice([assume(second), rules.conjoin(assume(first), assume(second))])
    return rules.discharge(first, premise)


def modus_ponens(draw):
    first, op = formula(draw), draw.choice(["implies", "implies", "or"])
    implication = assume(make(op, first, formula(draw)))
    return rules.modus_ponens(implication, assume(draw.choice([first, first, formula(draw)])))


def conjoin(draw):
    return rules.conjoin(*(assumption(draw) for _ in range(draw.randint(2, 3))))


def conjunct(draw):
    premise = assume(draw.term("$b and $b", "$b and $b and $b", "$b or $b"))
    return rules.conjunct(premise, draw.randint(-1, 2))


def rewrite(draw):
    sort, name, kind = draw.choice([(INT, "n", "i"), (REAL, "x", "r"), (SET, "A", "s")])
    equation = draw.term(*[f"%{kind} == ${kind}"] * 4, f"%{kind} != ${kind}", size=1)
    use = f"({name} <= ${kind})"
    context = draw.term(f"lambda {name}: {use} == $b", sort=function(sort, BOOL))
    premise = beta(instantiate(context, draw.choice([*equation.args, draw.term(f"%{kind}")])))
    return rules.rewrite(assume(equation), context, assume(premise))


def generalise(draw):
    domain = draw.term("$s", "{1, n + 1}", "range(3)", size=1)
    body = draw.fill("(n > %i) == $b")
    everywhere = rules.specialise(assume(read(f"all({body} for n in ({domain}))")), N)
    inside = assume(make("in", N, domain))
    premises = [rules.modus_ponens(everywhere, inside), assume(read(body)), inside]
    premises.append(assume(make("in", N, draw.term("%s"))))
    return rules.generalise(N, domain, draw.choice(premises))


def quantified(draw, *ops):
    body = draw.choice(["$b", "(n > %i) == $b", "any(m > n for m in %s)"])
    return draw.term(*(f"{op}({body} for n in $s)" for op in ops))


def specialise(draw):
    return rules.specialise(assume(quantified(draw, "all", "all", "any")), draw.term("$i", "%r"))


def exhibit(draw):
    return rules.exhibit(quantified(draw, "any", "any", "all"), draw.term("$i", "%i", "%r"))


def choose(draw):
    return rules.choose(assume(quantified(draw, "any", "any", "all")), formula(draw))


def induction(draw):
    if draw.random() < 0.15:  # only an infinite domain can lack a least element
        statement = draw.term("all(%b for n in integers)", "all(n != %i for n in naturals)")
        return rules.induction(statement, draw.term("lambda n: n", sort=function(INT, REAL)))
    measure = draw.term("lambda n: n + %i", "lambda n: $i", sort=function(INT, REAL))
    return rules.induction(quantified(draw, "all", "all", "any"), measure)


def unfold(draw):
    term = draw.term(
        "sum(total(lambda k: ratio(k, n) + $r, above(%s, n)) for n in $s)",
        "sum(gap(n, m) * $r for m in %s for n in %s)",
        "above($s, gap($i, $i))",
    )
    return rules.unfold(term, *draw.sample(list(NOTATION.values()), 3))


def spell_out(draw):
    return rules.spell_out(
        draw.term(
            *("$i in $s", "%i in naturals", "%r in integers", "%i in integers", "%r in reals"),
            *("%r in interval(%r, %r)", "%i in range(%i, %i)", "%s in subsets(%s)"),
            *("%i in %s | %s", "%i in %s & %s", "%i in %s - %s", "%i in {%i, %i}", "%i in set()"),
            "%r in {z for z in interval(%r, 2) if z * $r < 1}",
            "(lambda k: %r * k + %r) in simplex(%s)",
            "(lambda k: 2 - 3 * k) in simplex(2)",
            "(lambda k: %r * k) in functions(%s, naturals)",
        )
    )


def normalise(draw):
    return rules.normalise(draw.term("$r", "$b", "sum($r * n for n in $s)", size=4))


def field_identity(draw):
    a, b, c = (draw.text("r", draw.randrange(3), RING) for _ in range(3))
    equations = [
        f"{a} / {b} * {b} == {a}",
        f"{a} / {b} + {c} == ({a} + {c} * {b}) / {b}",
        f"{a} / ({b} / {c}) == {a} * {c} / {b}",
        f"{a}**-2 * {a}**3 == {a}",
        f"({a} - {b})**2 == {a}**2 - 2 * {a} * {b} + {b}**2",
        f"-{a} == {a}",
        f"{a} / {b} == {c}",
        f"abs({a}) == abs({b})",
    ]
    return rules.field_identity(read(draw.choice(equations)))


def mean_value(draw):
    bodies = ["z**3 - %r * z", "1 / (z - %r)", "(z + %r)**-1", "z * (z - %r) / 2", "abs(z - %r)"]
    curve = draw.term(*(f"lambda z: {body}" for body in bodies), sort=function(REAL, REAL))
    return rules.mean_value(curve, draw.term("%r - 1"), draw.term("%r + 1"))


def compute(draw):
    values = {"m": number(2), "n": number(0), "x": read("1/2"), "y": number(-1)}
    values |= {"A": read("{1, 2}"), "B": read("set()"), "P": read("True"), "Q": read("False")}
    term = draw.term("$b", size=4)
    return rules.compute(substitute(term, {VARIABLES[name]: v for name, v in values.items()}))


def by_z3(draw):
    first, second = (draw.fill("$b", 2, ARITHMETIC) for _ in range(2))
    goal = read(draw.choice([first, f"{first} or {second}", f"not {first} or {second}", second]))
    return smt(goal, draw.choice(["smt", "triggers", "nlsat"]), 50_000, assume(read(first)))


def characterise(draw):
    forms = "abs($r); max($r, $r); min($i, $r); $r / $r; floor($r); ceil($r); $s <= $s; $s == $s"
    forms += "; [$r, $i, $r][min(abs($i), 2)]; [$i][0]; [$s, $s][1 if $b else 0]"
    return rules.characterise(draw.term(*forms.split("; "), "$r if $b else $i", "$s if $b else $s"))


def tautology(draw):
    atoms = ["x < y", "n == 1", "n != 1", "A <= B", "n in A", "True", "False"]
    forms = (
        "{0}; not {0}; {0} and {1}; {0} or {1} or {2}; implies({0}, {1}); {0} == {1}; {0} != {1}"
    )

    def text(depth):
        form = draw.choice([*forms.split("; "), "{0} if {1} else {2}"])
        return (
            f"({form.format(*(text(depth - 1) for _ in 'abc')) if depth else draw.choice(atoms)})"
        )

    goal, *premises = (read(text(draw.randint(1, 2))) for _ in range(3))
    guesses = [[draw.randint(-6, 6) for _ in "ab"] for _ in range(draw.randint(0, 1))]
    refutation = guesses + refutation_of(goal, premises)
    return rules.tautology(goal, refutation, *map(assume, premises))


def arithmetic(draw):
    """A sum that cancels, whatever the signs are."""
    left, right = (draw.choice(["x", "y", "n", "x * y", "2 * n", "x / y", "1"]) for _ in "ab")
    relations = [draw.choice(["<", "<=", "==", "!=", ">=", ">"]) for _ in "ab"]
    given = [read(f"{draw.choice(['', 'not'])} {left} {each} {right}") for each in relations]
    side, gap = draw.choice([1, -1]), draw.choice([[], [], [[1]], [[-1]], [[2]], [[-2]]])
    line = draw.choice([[[side, 0], [-side, 1], *gap], [[side, 0, 0], [-side, 0, 1]]])
    return rules.arithmetic([line], *given)


def axiom(draw):
    """Each axiom has a test of its own in test_axioms.py."""
    summand = draw.term("lambda n: $r", sort=function(INT, REAL))
    return rules.axiom("sum_single", draw.term("$s"), summand, draw.term("$i", "$r"))


CASES = {"assume": assumption} | {
    case.__name__: case
    for case in (
        *(discharge, modus_ponens, conjoin, conjunct, rewrite),
        *(generalise, specialise, exhibit, choose, induction, unfold, spell_out),
        *(axiom, normalise, field_identity, mean_value, compute, characterise),
        *(tautology, arithmetic),
    )
}
CASES["smt"] = by_z3
TRIALS = {"mean_value": 25, "smt": 60, "spell_out": 200, "generalise": 200, "rewrite": 200}
TRIALS |= {"tautology": 1500, "arithmetic": 400}


def test_no_rule_is_left_out():
    assert CASES.keys() == RULES.keys()


@pytest.mark.parametrize("name", CASES)
def test_a_rule_gives_true_theorems(name):
    draw, trials, confirmed = Draw(name), TRIALS.get(name, 100), 0
    for _ in range(trials):
        try:
            theorem = CASES[name](draw)
        except Rejected:
            continue
        assert theorem.rule == name
        points = [draw.point() for _ in range(2 if name == "mean_value" else 6)]
        confirmed += confirmations(theorem, points)
    assert confirmed >= min(trials // 2, 50)
