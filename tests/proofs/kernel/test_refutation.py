"""The rules of refutations refuse when a side condition fails, whatever the certificate says."""

import copy
import itertools
import random

import pytest
from flint import fmpq

from lemmas.jaccard.definiteness import positive_definite
from proofs import finite
from proofs.certifying.draft import fraction, written
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import RULES, SIGNS, check_refutation, gram, opposite, refute
from proofs.kernel.refutation_facts import Branch, atoms_in
from proofs.language import symbolic as sym
from proofs.language.clauses import restrict
from proofs.language.parser import parse_statement
from proofs.language.symbolic import EQ, GE, GT, LE, LT, NE, Compare, Quantified, compare
from solvers import definite

X, Y, N, T = sym.unknown("x"), sym.unknown("y"), sym.unknown("n", "integer"), sym.unknown("t")
x, y, n, t = map(sym.lift, (X, Y, N, T))
K = sym.unknown("k", "integer")


def branch(*facts):
    result = Branch()
    result.unknowns = {atom: atom for atom in (X, Y, N)}
    for fact in facts:
        result.add(fact)
    return result


def run(facts, *steps):
    refute(branch(*facts), list(steps), [], "")


def result(facts, name, *args):
    return RULES[name](branch(*facts), [], *args)


def refused(message, facts, *steps):
    with pytest.raises(Rejected, match=message):
        run(facts, *steps)


def test_known_signs_agree_with_every_point():
    points = [fmpq(i, 2) for i in range(-5, 6)]
    comparisons = [(c, d, s) for c in (2, -1) for d in (-1, 0, 2) for s in SIGNS.values()]
    for (c, d, signs), (e, f, asked) in itertools.product(comparisons, repeat=2):
        answer = branch(compare(c * x + d, signs)).test(e * x + f, asked)
        if isinstance(answer, bool):
            assert {compare(e * p + f, asked) for p in points if compare(c * p + d, signs)} == {
                answer
            }
    assert branch(compare(2 * x - 2, GE)).signs(-x) == LT
    assert branch(compare(x - y, GE), compare(y - x, GE)).signs(3 * x - 3 * y) == EQ


def test_a_witness_gets_a_name_that_is_not_in_use():
    exists = Quantified(False, (X,), compare(x, LT))
    found = branch(compare(x, GT), exists, exists)
    assert not found.closed
    assert len({fact.poly for fact in found.facts}) == 3


def test_what_is_known_of_a_free_unknown_says_nothing_under_a_quantifier():
    every = Quantified(True, (X,), compare(x, LT))
    assert result([compare(x, GT), every], "simplify", 1) == every
    assert result([compare(x - 1, EQ), every], "eliminate", [0], [1]) == every


def test_instantiate():
    every = Quantified(True, (T,), compare(t - x, GT))
    run([every], ["instantiate", 0, [written(x)]])
    refused("expected 1 values", [every], ["instantiate", 0, []])
    refused("no atom 't'", [every], ["instantiate", 0, [written(t)]])
    refused("wrong form", [compare(x, GT)], ["instantiate", 0, [written(x)]])


def test_instantiate_does_not_capture():
    larger = Quantified(True, (T,), Quantified(False, (X,), compare(x - t, GT)))
    refused("capture", [larger], ["instantiate", 0, [written(x)]])


@pytest.mark.parametrize("value", [fmpq(1, 2), x, n * fmpq(1, 2), n * x])
def test_an_integer_needs_an_integer_value(value):
    every = Quantified(True, (K,), compare(2 * sym.lift(K) - 1, NE))
    refused("integer value", [every], ["instantiate", 0, [written(value)]])
    assert result([every], "instantiate", 0, [written(n * n + 1)]) == Compare(2 * n * n + 1, NE)


def test_only_atoms_of_the_facts_can_be_named():
    (free,), (bound,) = sym.maximum([x, y]).atoms, sym.maximum([t, y]).atoms
    facts = [compare(sym.lift(free) - x, LT), Quantified(True, (T,), compare(sym.lift(bound), GT))]
    run(facts, ["characterise", str(free)])
    refused("no atom", facts, ["characterise", str(bound)])
    refused("no atom", facts, ["characterise", *sym.maximum([x, 0]).atoms])


def test_cases_must_be_refuted_and_do_not_leak():
    facts = [compare(x, GT), compare(y - x, GT)]
    below = ["cases", written(y), "<=", [["farkas", [[1, 1]]]]]
    refused("step 2: no contradiction", facts, below)
    refused(r"step 1\.1: no contradiction", facts, ["cases", written(y), ">", []])
    refused("no such comparison", facts, ["cases", written(y), "=>", []])


def test_after_a_refuted_case_its_negation_holds():
    facts = [compare(x, GT), compare(y - x, GT), sym.either(compare(y, LT), compare(y, EQ))]
    run(facts, ["cases", written(y), "<=", [["farkas", [[1, 1]]]]], ["simplify", 2])
    refused("step 2: no contradiction", facts[:1], ["cases", written(x), "<", []])


def test_split_needs_every_part():
    facts = [compare(x, GT), sym.either(compare(x, LT), compare(x, EQ), compare(y, LT))]
    refused("expected 3 refutations", facts, ["split", 1, [[], []]])
    refused(r"step 1\.3\.1", facts, ["split", 1, [[], [], []]])
    run([*facts, compare(y, GE)], ["split", 1, [[], [], []]])


def test_cancel():
    product = compare((x - 1) * y, LE)
    assert result(
        [product, compare(x, GT), compare(x - 2, GE)], "cancel", 0, written(x - 1)
    ) == Compare(y, LE)
    for signs in (GE, NE, LT):
        refused("not known", [product, compare(x - 1, signs)], ["cancel", 0, written(x - 1)])
    refused("does not divide", [product, compare(x, GT)], ["cancel", 0, written(x)])


def test_eliminate():
    run(
        [compare(x - y, EQ), compare(x + y - 2, EQ), compare(x - 1, NE)], ["eliminate", [0, 1], [2]]
    )
    refused("equations", [compare(x - y, GE), compare(x, GT)], ["eliminate", [0], [1]])
    refused("linear", [compare(x * y, EQ), compare(x, GT)], ["eliminate", [0], [1]])
    every = Quantified(True, (X,), compare(x * x - y, GE))
    refused("capture", [compare(y - x, EQ), every], ["eliminate", [0], [1]])


@pytest.mark.parametrize(
    ("facts", "multipliers", "message"),
    [
        ([(x + y, GT), (x, LE), (y, LE)], [[0, 1]], None),
        ([(x + y, GE), (x, LT), (y, LE)], [[0, 1]], None),
        ([(x + y - 1, EQ), (x, GE), (y - 2, GE)], [[0, -1], [2, 1]], None),
        ([(x + y, GE), (x, LE), (y, LE)], [[0, 1]], "no contradiction"),
        ([(x + y, GT), (x, LE)], [[0, 1]], "no contradiction"),
        ([(x + y + 1, GT), (x, LE), (y, LE)], [[0, 1]], "no contradiction"),
        ([(x + y, GT), (x, GE), (y, GE)], [[0, -1]], "no contradiction"),
        ([(x + y, NE), (x, LE), (y, LE)], [[0, 1]], "no contradiction"),
        ([(x + y, GT)], [[0, 0]], "no contradiction"),
        ([(x + y, GT)], [], "no contradiction"),
        ([(x + y, GT), (x, LE), (y, LE)], [[0, 1.0]], "fraction"),
        ([(x + y, GT), (x, LE), (y, LE)], [[0, "1/0"]], "fraction"),
        ([(x + y, GT), (x, LE), (y, LE)], [[-3, 1]], "no such fact"),
    ],
)
def test_farkas(facts, multipliers, message):
    facts = [compare(*fact) for fact in facts]
    if message is None:
        run(facts, ["farkas", multipliers])
    else:
        refused(message, facts, ["farkas", multipliers])


def test_products():
    facts = [compare(x, GT), compare(y, GT), compare(x * y, LE)]
    run(facts, ["products", [0, 1, 2], [[[1, 0, 1], [-1, 2]]]])
    run(facts, ["products", [written(x), written(y), 2], [[[1, 0, 1], [-1, 2]]]])
    square = ["products", [written(x - y), 0], [[[1, 0, 0], [-1, 1]]]]
    run([compare((x - y) * (x - y), LT)], square)
    refused("no contradiction", [compare((x - y) * (x - y), LE)], square)
    unsigned = ["products", [written(x), written(y), 1], [[[1, 0, 1], [-1, 2]]]]
    refused("no contradiction", facts[1:], unsigned)


def test_only_an_integer_is_whole():
    assert result([], "whole", written(2 * n - 1)) == sym.either(
        compare(2 * n - 1, LE), compare(2 * n - 2, GE)
    )
    for value in (x, n * fmpq(1, 2), n + fmpq(1, 2), n * x):
        refused("may not be an integer", [], ["whole", written(value)])


def test_only_a_reciprocal_or_a_floor_is_introduced():
    assert result([], "introduce", "inv", written(x)) == sym.characterisation(
        *sym.apply("inv", x).atoms
    )
    refused("expected inv or floor", [], ["introduce", "max", written(x)])


def test_facts_that_are_set_apart_keep_their_unknowns_and_lose_the_other_facts():
    facts = [compare(x + y, GT), compare(x, LE), compare(y, LE)]
    run(facts, ["apart", [0, 1, 2], [], [["farkas", [[0, 1]]]]])
    refused("step 1.1: .*no contradiction", facts, ["apart", [0, 1], [], [["farkas", [[0, 1]]]]])
    exists = sym.either(Quantified(False, (X,), compare(x, LT)), compare(-x, GT))
    refused(
        "1.1.1.1: no contra",
        [compare(x, GT), exists],
        ["apart", [0, 1], [], [["split", 1, [[], []]]]],
    )


def test_definite():
    form = x * x + 2 * x * y + y * y
    run([compare(form, LT)], ["definite", 0, 0, []])
    run([compare(-form, GT)], ["definite", 0, 0, [[1, 1, 1]]])
    refused("no contradiction", [compare(form, LE)], ["definite", 0, 0, [[1, 1, 1]]])
    refused("dominant", [compare(form, LE)], ["definite", 0, "1/1000", [[1, 1, 1]]])
    refused("dominant", [compare(form, GT)], ["definite", 0, 0, []])
    refused("negative weight", [compare(x * y, LT)], ["definite", 0, 0, [[-1, 1, 0], [-1, 0, 1]]])
    refused("is negative", [compare(x * y, LT)], ["definite", 0, -1, []])
    refused("2 coefficients", [compare(form, LT)], ["definite", 0, 0, [[1, 1]]])


def test_the_bound_of_a_first_order_solver_passes_only_once_rounded():
    statement = restrict(positive_definite.statement, {"s": [4]})
    certificate = finite.definiteness().certify(statement)
    step = certificate["steps"][0]
    matrix = gram(Branch().assuming(opposite(statement)).facts[step[1]].poly)[1]
    found = definite.decompose(matrix, definite.semidefinite_bound(matrix, "SCS"))
    step[2:] = fraction(found.bound), [[*map(fraction, [w, *row])] for w, row in found.squares]
    assert check_refutation(statement, certificate)[0].endswith(f"≥ {found.bound}")
    step[2] = fraction(definite.least_eigenvalue(matrix) * (1 + fmpq(1, 10**6)))
    with pytest.raises(Rejected, match="not diagonally dominant"):
        check_refutation(statement, certificate)


def test_z3():
    facts = [compare((x + y) * (x + y) - 1, GT), compare(x + y, GE), compare(x + y - 1, LE)]
    run(facts, ["z3", [0, 1, 2], [["x", written(x + y)]]])
    refused("z3 found no", facts, ["z3", [0, 1], [["x", written(x + y)]]])


@pytest.mark.parametrize("form", [0, 5, x, y, 2 * x, x * x, x - y, n * fmpq(1, 2)])
@pytest.mark.parametrize("name", ["x", "y", "n"])
def test_no_change_of_variables_makes_a_contradiction(name, form):
    facts = [compare(x - 1, EQ), compare(y - 2, EQ), compare(n - 3, EQ)]
    refused("z3 found no", facts, ["z3", [0, 1, 2], [[name, written(form)]]])


def test_being_defined_is_part_of_the_statement():
    certificate = {"format": 1, "steps": []}
    assert check_refutation(parse_statement("all(x - x == 0 for x in reals)"), certificate) == []
    for text in ("all(1 / x - 1 / x == 0 for x in reals)", "1 / 0 == 1 / 0"):
        with pytest.raises(Rejected):
            check_refutation(parse_statement(text), certificate)


JUNK = [None, True, 1.5, -1, 10**30, "", "x", "1/0", [], {}, [[]], [None], {"0": 1}, [["z3"]]]


@pytest.mark.parametrize(
    "certificate",
    [*JUNK, {"format": 2, "steps": []}, {"format": True, "steps": []}, {"format": 1}]
    + [{"format": 1, "steps": junk} for junk in JUNK if junk != []],
)
def test_a_malformed_certificate_is_rejected_even_for_a_true_statement(certificate):
    with pytest.raises(Rejected):
        check_refutation(parse_statement("1 < 2"), certificate)


def test_a_certificate_nested_without_end_is_rejected():
    steps = []
    for _ in range(5000):
        steps = [["cases", [[1]], ">", steps]]
    with pytest.raises(Rejected):
        run([compare(x, GT)], *steps)


# A method, a true statement with a hole, and what makes it true and false.
PAIRS = [
    ("elimination", "all(x == # for x in reals for y in reals if x + y == 3 if x - y == 1)", 2, 1),
    ("linear_programs", "all(abs(x) + abs(y) >= # * (x + y) for x in reals for y in reals)", 1, 2),
    ("linear_programs", "all(max(p[0], p[1])**2 >= 1 / # for p in simplex(2))", 4, 3),
    ("definiteness", "all(x*x + #*x*y + y*y > 0 for x in reals for y in reals if x != 0)", 1, 2),
    (
        "faces",
        "all(x <= 0 for q in interval(0, 1) if 4 * q < # for x in reals if all("
        "q * abs(x - 1) + (1 - q) * abs(x) <= q * abs(z - 1) + (1 - q) * abs(z) for z in reals))",
        2,
        3,
    ),
]


def places(tree):
    for i, item in enumerate(tree):
        yield tree, i
        if isinstance(item, list):
            yield from places(item)


@pytest.mark.parametrize(("method", "text", "right", "wrong"), PAIRS)
def test_corrupted_certificates(method, text, right, wrong):
    true, false = (parse_statement(text.replace("#", str(value))) for value in (right, wrong))
    certificate = getattr(finite, method)().certify(true)
    with pytest.raises(Rejected, match="no contradiction"):
        check_refutation(true, {"format": 1, "steps": certificate["steps"][:-1]})
    rng = random.Random(0)
    for _ in range(120):
        damaged = copy.deepcopy(certificate)
        parent, i = rng.choice(list(places(damaged["steps"])))
        parent[i] = rng.choice([*JUNK, *range(8), "1/2", *SIGNS, *RULES])
        with pytest.raises(Rejected):
            check_refutation(false, damaged)
        parent[i] = rng.choice([None, 1.5, {}])  # these mean nothing in any place
        with pytest.raises(Rejected):
            check_refutation(true, damaged)


def random_number(rng, leaves):
    def linear():
        return sym.total([rng.randint(-1, 1), *(rng.randint(-1, 1) * a for a in leaves)])

    return rng.choice(
        [
            lambda: rng.choice(leaves) + rng.randint(-1, 1),
            linear,
            linear,
            lambda: rng.choice(leaves) * linear(),
            lambda: sym.maximum([linear(), linear()]) - linear(),
            lambda: sym.choice(compare(linear(), GT), linear(), linear()),
        ]
    )()


def random_step(rng, facts):
    def index():
        return rng.randrange(len(facts))

    def indices():
        return [index() for _ in range(rng.randint(1, 3))]

    def term():
        return [rng.randrange(3) for _ in range(rng.randint(0, 2))]

    def poly():
        return written(rng.choice([x, y, x - y, x + 1, -y, 1 - x, 1, 0]))

    return rng.choice(
        [
            ["instantiate", index(), [poly()]],
            ["characterise", rng.choice([*atoms_in(*facts)])],
            ["simplify", index()],
            ["cancel", index(), poly()],
            ["eliminate", indices()[:2], indices()],
            ["farkas", [[i, rng.randint(-2, 2)] for i in indices()]],
            ["introduce", rng.choice(["inv", "floor", "exp"]), poly()],
            ["whole", rng.choice([poly(), [[1, rng.choice([*atoms_in(*facts)])]]])],
            ["products", [*indices(), poly()], [[[rng.choice([1, -1]), *term()] for _ in "ab"]]],
            ["definite", index(), rng.choice([0, "1/2"]), rng.choice([[], [[1, 1, -1]]])],
        ]
    )


def test_random_steps_keep_a_planted_point():
    """Every fact holds at the point, so every fact that a rule derives must hold there too."""
    rng, accepted = random.Random(0), set()
    for _ in range(250):
        point = sym.Rewriter({X: rng.randint(-1, 2), Y: rng.randint(-1, 1)})
        facts = []
        for _ in range(6):
            fact = compare(random_number(rng, [x, y]), rng.choice([*SIGNS.values()]))
            facts.append(fact if point.formula(fact) else sym.negate(fact))
        edge = random_number(rng, [x, y])
        beyond = compare(t - point.number(edge), GE)  # at the point, it follows from t >= edge
        state = branch(*facts, Quantified(True, (T,), sym.either(compare(t - edge, LT), beyond)))
        for _ in range(40):
            name, *args = random_step(rng, state.facts)
            try:
                fact = RULES[name](state, [], *args)
            except ValueError:
                continue
            accepted.add(name)
            if "Quantified" not in repr(fact):
                assert point.formula(fact) is True, (facts, name, args)
            state.add(fact)
            assert not state.closed
    assert accepted == set(RULES) - {"farkas", "products", "bilinear", "z3"}


@pytest.mark.parametrize(("method", "text", "right", "wrong"), PAIRS)
def test_random_trees_never_refute_the_opposite_of_a_false_statement(method, text, right, wrong):
    rng = random.Random(1)

    def explore(state, depth):
        """Whether random steps close the branch."""
        for _ in range(12):
            if state.closed:
                break
            name, *args = random_step(rng, state.facts)
            names = dict(zip("xy", rng.choices(list(state.unknowns), k=2), strict=True))
            for parent, i in places(args):
                if isinstance(parent[i], str):
                    parent[i] = names.get(parent[i], parent[i])
            try:
                state.add(RULES[name](state, [], *args))
            except ValueError:
                continue
        choices = [fact.parts for fact in state.facts if isinstance(fact, sym.Junction)]
        if state.closed or not (depth and choices):
            return state.closed
        return all(explore(state.assuming(part), depth - 1) for part in rng.choice(choices))

    false = opposite(parse_statement(text.replace("#", str(wrong))))
    assert not any(explore(Branch().assuming(false), 3) for _ in range(40))
