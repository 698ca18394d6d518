"""The evaluation by orbits against the evaluator that lists every set."""

import random
from pathlib import Path

import pytest

from proofs import Definitions
from proofs.finite import NotCertified, definiteness, symmetry
from proofs.kernel import symmetry as kernel
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import check_refutation
from proofs.language.errors import Undefined
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse

NOTATION = Definitions()
NOTATION.define("J(A: set, B: set)", "len(A & B) / len(A | B) if A | B != set() else 1")
NOTATION.define("count(V: set of set)", "sum(1 for X in subsets(4) if X in V)")
NOTATION.define("ignoring(x: real, y: real)", "y")
NOTATION.define(
    "mean(V: set of set, f: set -> real)", "sum(f(X) * (1 + len(X)) for X in V) / (1 + len(V))"
)


class Terms:
    """Random terms about the subsets of n labels. Some divide by zero, or take an empty max."""

    def __init__(self, seed, n):
        self.chance, self.n = random.Random(seed), n

    def pick(self, *makers):
        return self.chance.choice(makers)()

    def set(self, names, depth=2):
        if depth and self.chance.random() < 0.5:
            sides = (self.set(names, depth - 1) for _ in "ab")
            return "(" + self.chance.choice([" & ", " | ", " - "]).join(sides) + ")"
        return self.chance.choice([*names, *names, *names, "set()", f"labels({self.n})"])

    def family(self, names, depth):
        if depth <= 0 or self.chance.random() < 0.4:
            return f"subsets({self.n})"
        x, inner = f"X{len(names)}", lambda: self.family(names, depth - 1)
        return self.pick(
            lambda: f"subsets({self.set(names)})",
            lambda: f"{{{x} for {x} in {inner()} if {self.truth([*names, x], depth - 1)}}}",
            lambda: f"({inner()} {self.chance.choice('&|-')} {inner()})",
            lambda: f"({inner()} - {{{self.set(names)}, {self.set(names)}}})",
        )

    def truth(self, names, depth):
        x, number = f"X{len(names)}", lambda: self.number(names, depth - 1)
        plain = [
            lambda: f"{self.set(names)} {self.chance.choice(['<=', '==', '!='])} {self.set(names)}",
            lambda: f"{number()} {self.chance.choice(['<', '>=', '=='])} {number()}",
        ]
        nested = [
            lambda: f"({self.truth(names, 0)} {self.chance.choice(['and', 'or'])} {plain[1]()})",
            lambda: f"{self.set(names)} in {self.family(names, depth - 1)}",
            lambda: (
                f"{self.chance.choice(['all', 'any'])}({self.truth([*names, x], depth - 1)} "
                f"for {x} in {self.family(names, depth - 1)})"
            ),
        ]
        return self.pick(*plain, *nested * (depth > 0))

    def number(self, names, depth):
        x, y, inner = f"X{len(names)}", f"X{len(names) + 1}", lambda: self.number(names, depth - 1)
        if depth <= 0:
            return self.pick(
                lambda: f"len({self.set(names)})",
                lambda: f"J({self.set(names)}, {self.set(names)})",
                lambda: f"sum(2 for j in {self.set(names)} if j not in {self.set(names)})",
                lambda: f"len({{j for j in {self.set(names)} if {{j}} <= {self.set(names)}}})",
            )
        family, body = lambda: self.family(names, depth - 1), self.number([*names, x], depth - 1)
        return self.pick(
            lambda: f"({inner()} {self.chance.choice('+-*/')} {inner()})",
            lambda: f"({inner()} if {self.truth(names, depth - 1)} else {inner()})",
            lambda: f"{self.chance.choice(['sum', 'max', 'min'])}({body} for {x} in {family()})",
            lambda: f"mean({family()}, lambda {x}: {body})",
            lambda: f"len({family()})",
            lambda: f"rank(lambda {x}, {y}: {self.entry([*names, x, y])}, {family()}, {family()})",
        )

    def entry(self, names):
        a, b = names[-2:]
        return self.pick(
            lambda: f"J({a}, {b}) * {self.number(names, 0)} - {self.number(names, 0)}",
            lambda: f"len({a} - {b})**2 + {self.number(names, 0)}",
            lambda: f"binomial(len({a} & {b}), 2) / (1 + {self.number(names, 0)})",
        )


def outcome(work):
    try:
        return work()
    except Undefined:
        return "undefined"


def both_ways(text, n):
    term = parse(text, NOTATION)
    by_orbits = outcome(lambda: kernel.OrbitEvaluator(n).compile(term)(()))
    return by_orbits, outcome(lambda: evaluate(term))


def test_random_terms_have_the_value_that_the_evaluator_gives():
    values = set()
    for seed in range(240):
        n = (0, 1, 2, 3, 3, 3, 4, 4)[seed % 8]
        text = f"sum({Terms(seed, n).number(['K'], 2)} * 3**len(K) for K in subsets({n}))"
        fast, slow = both_ways(text, n)
        assert fast == slow, text
        values.add(str(slow))
    assert "undefined" in values and len(values) > 60


@pytest.mark.parametrize("seed", range(30))
def test_the_rank_of_a_random_invariant_matrix(seed):
    chance, n = random.Random(seed), 2 + seed % 5

    def table(index):  # mostly zeros, so that blocks are singular
        return f"[{', '.join(str(chance.choice([0, 0, 1, -2])) for _ in range(n + 1))}][{index}]"

    sizes = ("len(A)", "len(B)", "len(A & B)", "len(A - B)", "len(A | B)")
    entry = " + ".join(" * ".join(map(table, chance.sample(sizes, 2))) for _ in range(2))
    fast, slow = both_ways(f"rank(lambda A, B: {entry}, subsets({n}), subsets({n}))", n)
    assert fast == slow


def form(entry, relation, n, family="subsets({n})"):
    family = family.format(n=n)
    nonzero = f" if any(x[A] != 0 for A in {family})" * (relation == ">")
    return (
        f"all(sum(x[A] * ({entry}) * x[B] for A in {family} for B in {family}) {relation} 0 "
        f"for x in vectors({family}){nonzero})"
    )


def certified(method, text):
    try:
        return bool(method().certify(parse(text, NOTATION)))
    except NotCertified:
        return False


@pytest.mark.parametrize(
    ("entry", "definite", "semidefinite"),
    [
        ("J(A, B)", True, True),
        ("J(A, B) + 7 * (len(A) - len(B))", True, True),  # the form sees no skew part
        ("len(A & B)", False, True),
        ("J(A, B) - (1 / 2 if A == B else 0)", False, False),
        ("1 if A <= B else 0", False, False),
        ("2**len(A & B) - (1 if A == B and len(A) == 2 else 0)", False, False),
        ("0", False, True),
    ],
)
def test_definiteness_agrees_with_factorising_the_whole_matrix(entry, definite, semidefinite):
    for relation, expected in ((">", definite), (">=", semidefinite)):
        text = form(entry, relation, 4)
        assert certified(symmetry, text) == certified(definiteness, text) == expected


def check(text, labels):
    steps = [["symmetry", labels]]
    return check_refutation(parse(text, NOTATION), {"format": 1, "steps": steps})


def test_the_notes_name_what_is_trusted():
    assert "Schrijver" in check("rank(J, subsets(20), subsets(20)) == 2**20", 20)[0]
    assert "Schrijver" not in check("len(subsets(20)) == 2**20", 20)[0]


PAIRS = "for A in subsets(4) for B in subsets(4)"
DIAGONAL = form("1 if A == B else 0", ">", 4)
FALSE = [
    "rank(J, subsets(4), subsets(4)) == 15",
    # Each of these is true at the representatives, which hold the lowest labels.
    "all(1 in A for A in subsets(4) if A != set())",
    "all({1} <= A for A in subsets(4) if A != set())",
    "all(A == labels(len(A)) for A in subsets(4))",
    "all(A == range(1, len(A) + 1) for A in subsets(4))",
    "all(len(A) in A for A in subsets(4) if A != set())",
    "all(max(j for j in A) == len(A) for A in subsets(4) if A != set())",
    "all(sum(j for j in A) <= 1 for A in subsets(4) if len(A) == 1)",
    "all(j in A for A in subsets(4) if A != set() for j in range(1, 2))",
    "all({j for j in A if j > len(A)} == set() for A in subsets(4))",
    "all(A in subsets(2) for A in subsets(4) if len(A) <= 2)",
    "rank(lambda A, B: 1 if 1 in A and A != set() else 0, subsets(4), subsets(4)) == 0",
    "rank(lambda A, B: len(A & B & {4}), subsets(4), subsets(4)) == 0",
    # A set that a function or a family has captured must stay fixed.
    "all(count(subsets(K)) == 11 for K in subsets(4) if len(K) == 2)",
    "all(mean(subsets(4), lambda X: 1 if X <= K else 0) * 17 == 27 for K in subsets(4) "
    "if len(K) == 2)",
    "all(rank(lambda A, B: len(A & B & K), subsets(4), subsets(4)) == 4 for K in subsets(4) "
    "if K != set())",
    "sum(1 for V in {subsets(4), subsets(4) - {labels(4) - labels(4)} | {set()}}) == 2",
    # Undefined somewhere.
    f"all(len(A & B) / len(A | B) >= 0 {PAIRS})",
    f"any(ignoring(1 / (len(A - B) - 3), 1) == 1 {PAIRS})",
    "rank(lambda A, B: 1 / (len(A & B) - 4), subsets(4), subsets(4)) >= 0",
    form("1 if A == B else 0 / (len(A - B) - 4)", ">", 4),
    # Near a quadratic form.
    DIAGONAL.replace(" if any(x[A] != 0 for A in subsets(4))", ""),
    DIAGONAL.replace("x[A] != 0", "x[A] == 0"),
    DIAGONAL.replace("* x[B]", "* x[B] * x[B]"),
    DIAGONAL.replace("* x[B]", "* x[set()]"),
    DIAGONAL.replace("* x[B]", "* x[B] * -1"),
    DIAGONAL.replace("> 0", "> 1"),
    DIAGONAL.replace("for B in subsets(4)", "for B in subsets(4) - {set()}"),
    DIAGONAL.replace("vectors(subsets(4))", "vectors(subsets(4) - {set()})"),
    form("J(A, B)", ">=", 4).replace(
        "x[A] * (J(A, B)) * x[B]", "x[A] * len(B) * x[A] * (1 - len(A))"
    ),
    "all(sum(x[i] * (i - 2) * x[j] for i in labels(4) for j in labels(4)) >= 0 "
    "for x in vectors(labels(4)))",
    "rank(lambda i, j: i * j, labels(4), labels(4)) == 4",
    "all(sqrt(len(A)) <= 1 for A in subsets(4))",
]


@pytest.mark.parametrize("text", FALSE)
def test_a_false_statement_is_refused_at_any_number_of_labels(text):
    assert "vectors" in text or outcome(lambda: evaluate(parse(text, NOTATION))) is not True
    for labels in range(6):
        with pytest.raises(Rejected):
            check(text, labels)


@pytest.mark.parametrize("labels", [3, 5, -1, 10**9, "4", 4.0, True, None, [4]])
def test_a_falsified_certificate_is_refused(labels):
    assert check(DIAGONAL, 4)
    with pytest.raises(Rejected):
        check(DIAGONAL, labels)


def test_too_much_work_is_refused():
    marked = "any(rank(lambda A, B: len(A & B & K), Y, Y) > 0 for K in Y if len(K) == 32)"
    with pytest.raises(Rejected, match="more than"):
        check(marked.replace("Y", "subsets(64)"), 64)
    with pytest.raises(kernel.Unknown, match="more than 50 steps"):
        kernel.OrbitEvaluator(4, 50).compile(
            parse(f"sum(len(A & B) * len(B) {PAIRS}) + sum(len(A - B) {PAIRS})")
        )(())


def test_the_example_in_the_manual(workspace, cli):
    manual = (Path(__file__).parents[3] / "docs/symmetry.md").read_text(encoding="utf-8")
    (workspace / "mine.py").write_text(manual.split("```python")[1].split("```")[0])
    claim = cli("verify", "mine.py", "--depth", "quick", "--json").claims["my.overlap-rank"]
    assert (claim["verdict"], claim["sizes"]) == ("certified", {"s": list(range(7))})
