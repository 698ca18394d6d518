"""Real certificates, changed at random. What a rule still accepts must evaluate to true."""

import copy

import pytest

from proofs.certifying.derivations import derived
from proofs.kernel import rules
from proofs.kernel.derivation import MALFORMED
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import RULES, Theorem
from proofs.language.terms import Term, make, number, rebuild
from proofs.tactics.decide.narrative import in_order
from tests.proofs.certifying.examples import TRUE, formula
from tests.proofs.kernel.model import confirmations
from tests.proofs.random_statements import VARIABLES, Draw

FAMILIES = [("lt", "le", "eq", "ne", "ge", "gt"), ("add", "sub", "mul", "div"), ("and", "or")]


def inferences(rule):
    texts = (text for kind, texts in TRUE.items() if kind != "quantifiers" for text in texts)
    theorems = (each for text in texts for each in in_order(derived(formula(text), []), set()))
    known = {var.data for var in VARIABLES.values()}
    return [
        each
        for each in theorems
        if each.rule == rule
        and all(term.free <= known for term in (each.conclusion, *conclusions(each)))
    ]


def conclusions(theorem):
    return [x.conclusion for x in theorem.inputs if isinstance(x, Theorem)]


def damaged(item, draw):
    if isinstance(item, Theorem):
        return rules.assume(damaged(item.conclusion, draw))
    if isinstance(item, Term):
        return damaged_term(item, draw)
    if not isinstance(item, list):
        return draw.choice([0, 1, 2, 3, -1, -2, "1/2", "-1/3", True, None, 0.5])
    item, place = copy.deepcopy(item), draw.randrange(len(item) or 1)
    if not item or draw.random() < 0.15:
        return [*item, draw.choice([[], [1], [-2], [[1]], [[1, 0]], [[0]], 0])]
    item[place : place + 1] = [] if draw.random() < 0.2 else [damaged(item[place], draw)]
    return item


def damaged_term(term, draw):
    if term.args and draw.random() < 0.5:
        place = draw.randrange(len(term.args))
        args = [damaged_term(a, draw) if i == place else a for i, a in enumerate(term.args)]
        return rebuild(term, args)
    if term.op == "number":
        return number(term.data + draw.choice([-1, 1]))
    if term.op == "var":
        return VARIABLES[draw.choice("xymn")]
    for family in FAMILIES:
        if term.op in family:
            return make(draw.choice(family), *term.args)
    return term.args[0] if term.op == "not" else make("not", term)


@pytest.mark.parametrize("rule", ["arithmetic", "tautology"])
def test_a_damaged_certificate_is_refused_or_still_right(rule):
    draw, real, refused, confirmed = Draw(rule), inferences(rule), 0, 0
    for _ in range(1200):
        inputs = list(draw.choice(real).inputs)
        try:
            for place in draw.choices(range(len(inputs)), k=draw.choice([1, 1, 2])):
                inputs[place] = damaged(inputs[place], draw)
        except MALFORMED:
            continue
        try:
            theorem = RULES[rule](*inputs)
        except (Rejected, *MALFORMED):
            refused += 1
            continue
        confirmed += bool(confirmations(theorem, [draw.point() for _ in range(8)]))
    assert refused > 400 and confirmed > 20


@pytest.mark.parametrize(
    ("lines", "given"),
    [
        ([], ["x > x"]),  # the comparison itself is the last line
        ([[[1, 0], [1, 1]]], ["x - y > 0", "y - x >= 0"]),
        ([[[1, 0], [1, 1], [1]]], ["m > n", "n >= m"]),
    ],
)
def test_what_the_refusals_below_are_near_to(lines, given):
    assert rules.arithmetic(lines, *map(formula, given)).conclusion.op == "not"


@pytest.mark.parametrize(
    ("lines", "given"),
    [
        ([], ["x >= x"]),
        ([[]], ["x > y"]),
        ([[[0, 0]]], ["x > y"]),
        ([[[1, 0], [1, 1]]], ["x - y >= 0", "y - x >= 0"]),
        ([[[1, 0], [-1, 1]]], ["x > y", "x >= y"]),
        ([[[1, 0], [-1, 1]]], ["x != y", "x != y"]),
        ([[[1, 0], [1, 1], [1]]], ["x > y", "y >= x"]),  # only integers are 1 apart
        ([[[1, 0], [1, 1], [1]]], ["m > y", "y >= m"]),
        ([[[1, 0], [1, 1, 2]]], ["-x * y > 0", "x", "y"]),  # a product is no square
        ([[[1, 0], [1, 1, 1, 1]]], ["-x**3 > 0", "x"]),
        ([[[1, 0], [1, 1, 1]]], ["-x**2 >= 0", "x"]),
        ([[[1, 0], [1, -1]]], ["x - y > 0", "y - x >= 0"]),
        ([[[1, 0], [1, True]]], ["x - y > 0", "y - x >= 0"]),
        ([[[1, 0], [1.0, 1]]], ["x - y > 0", "y - x >= 0"]),
        ([], ["x / x != 1"]),
        ([], ["A != A"]),
        ([], ["u[m] != u[n]"]),
    ],
)
def test_arithmetic_refuses(lines, given):
    with pytest.raises(Rejected):
        rules.arithmetic(lines, *map(formula, given))


@pytest.mark.parametrize(
    ("goal", "refutation"),
    [
        ("P or Q", []),
        ("P", [[1]]),
        ("P", [[1, -1], [2, -2]]),
        ("P", [[0]]),
        ("x == x", []),
        ("(x if P else x) == x", []),
        ("(P == Q) == (Q == P)", []),  # true, but propagation alone does not show it
    ],
)
def test_tautology_refuses(goal, refutation):
    with pytest.raises(Rejected):
        rules.tautology(formula(goal), refutation)


@pytest.mark.parametrize("text", ["x + y", "x == y", "P == Q", "u[n]", "sqrt(x)"])
def test_characterise_refuses(text):
    with pytest.raises(Rejected):
        rules.characterise(formula(text))
