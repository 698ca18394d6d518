"""Terms that are typeset alike must be the same, but for the differences listed in `plain`."""

import random
import re

from proofs.language.latex import latex, latex_lines
from proofs.language.operators import BINDERS
from proofs.language.sorts import BOOL, INT, REAL, SET
from proofs.language.terms import bind, fresh, make, number, subterms, variable
from tests.proofs.language.latex.random_terms import random_term


def plain(term):
    """A term as nested tuples, without the distinctions that the notation drops on purpose."""
    op, args = term.op, [plain(arg) for arg in term.args]
    if op == "whole":
        return args[0]
    if op == "neg" and args[0][0] == "number":  # only after a `whole` has gone
        return plain(number(-args[0][1]))
    if op == "and":  # a chain such as a < b < c needs no brackets among other conjuncts
        args = [part for arg in args for part in (arg[2:] if arg[0] == "and" else [arg])]
    if op == "filter" and args[0][0] == "filter":  # two filters show as one, with "and"
        _, _, domain, (_, _, test) = args[0]
        args = [domain, ("lambda", INT, ("and", None, test, args[1][2]))]
    if op == "range":  # its end is shown as b - 1, simplified
        stop = term.args[1]
        shifted = stop.op in ("add", "sub") and stop.args[1].op == "number"
        offset = stop.args[1].data * (1 if stop.op == "add" else -1) if shifted else 0
        base = stop.args[0] if shifted else stop
        args[1:] = [base.data + offset] if base.op == "number" else [plain(base), offset]
    if op in ("sum", "prod") and args[0][0] == "filter":  # a condition stands under the sign
        _, _, domain, (_, _, test) = args[0]
        args = [
            domain,
            ("lambda", INT, ("ite", None, test, args[1][2], plain(number(int(op == "prod"))))),
        ]
    return (op, term.data, *args)


def seen(tex):
    """What a reader can tell apart: spacing, line ends and the size of round brackets are not."""
    return re.sub(r"\\[,; ]|\\quad|\\[bB]igg?[lr](?=[()])|\{\}(?=[-+])| ", "", tex)


def assert_told_apart(terms):
    by_look = {}
    for term in terms:
        other = by_look.setdefault((seen(latex(term)), term.sort.is_number), term)
        assert plain(other) == plain(term), latex(term)
    return len(by_look)


def test_random_terms_are_told_apart():
    rng = random.Random(0)
    terms = [random_term(rng, rng.choice("irrbbs"), rng.randint(1, 4)) for _ in range(6000)]
    assert assert_told_apart(terms) > 3000
    assert {part.op for term in terms for part in subterms(term)} >= set(BINDERS)


def trees(leaf, unary, binary, size):
    """Every way to put `size` operators over one leaf. Only brackets tell many of them apart."""
    found = [[leaf]]
    for count in range(size):
        pairs = [(a, b) for i in range(count + 1) for a in found[i] for b in found[count - i]]
        found.append(
            [build(a) for build in unary for a in found[count]]
            + [make(op, a, b) for op in binary for a, b in pairs]
        )
    return [term for terms in found for term in terms]


def over(op):
    return lambda body: bind(op, fresh("i", INT), variable("A", SET), body)


def test_every_bracketing_of_arithmetic_is_told_apart():
    unary = [lambda a: make("neg", a), lambda a: make("abs", a), over("sum"), over("max")]
    terms = trees(variable("x", REAL), unary, ["sub", "mul", "pow"], 4)
    assert assert_told_apart(terms) == len(terms)


def test_every_bracketing_of_logic_is_told_apart():
    unary = [lambda a: make("not", a), over("all"), over("any")]
    terms = trees(variable("P", BOOL), unary, ["and", "or", "implies", "eq"], 3)
    # "with h and k" stands both for one hypothesis "h and k", and for two hypotheses.
    terms = [term for term in terms if "with" not in latex(term) or "and" not in latex(term)]
    assert assert_told_apart(terms) == len(terms)


def test_every_bracketing_of_sets_is_told_apart():
    terms = trees(variable("A", SET), [], ["union", "inter", "minus"], 4)
    assert assert_told_apart(terms) == len(terms)


def test_breaking_into_lines_loses_nothing():
    rng = random.Random(1)
    terms = [random_term(rng, "b", rng.randint(10, 40)) for _ in range(100)]
    assert sum(len(latex_lines(term)) > 1 for term in terms) > 50
    for term in terms:
        assert seen(" ".join(latex_lines(term))) == seen(latex(term))


def test_the_result_does_not_depend_on_the_serial_numbers_of_variables():
    first, second = (random_term(random.Random(2), "b", 40) for _ in range(2))
    assert latex_lines(first) == latex_lines(second)
