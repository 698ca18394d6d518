"""Theorems, and the inference rules that alone can make them.

A theorem says that its conclusion holds wherever its hypotheses do, for all values of its free
variables. Other claims and unproved steps enter as hypotheses, so neither can be lost on the way.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import InitVar, dataclass
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

from proofs.kernel import algebra, axioms, calculus, comparisons, meanings, propositions, signs
from proofs.kernel.decisions import replaying
from proofs.kernel.errors import Rejected
from proofs.language.domains import membership
from proofs.language.errors import SortError, Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.sorts import BOOL, INT
from proofs.language.terms import (
    ZERO,
    Definition,
    Term,
    beta,
    bind,
    conjunction,
    expansion,
    instantiate,
    make,
    opened,
    rebuild,
)
from proofs.language.work import METER

_SEAL = object()
_WORK = 150  # of an inference, with what a tactic does to prepare it


@dataclass(frozen=True, eq=False)
class Theorem:
    hypotheses: frozenset[Term]
    conclusion: Term
    rule: str
    inputs: tuple[Any, ...]
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise Rejected("only an inference rule can make a theorem")


class _Sequent(NamedTuple):
    hypotheses: frozenset[Term]
    conclusion: Term


RULES: dict[str, Callable[..., Theorem]] = {}
_Inputs = ParamSpec("_Inputs")


def rule(infer: Callable[_Inputs, Term | _Sequent]) -> Callable[_Inputs, Theorem]:
    """A rule that returns a bare conclusion keeps the hypotheses of all its premises."""

    @wraps(infer)
    def checked(*inputs: _Inputs.args, **named: _Inputs.kwargs) -> Theorem:
        METER.spend(_WORK)
        _need(not named, "a rule takes its inputs by position")
        inherited: frozenset[Term] = frozenset()
        for x in inputs:
            if type(x) is Theorem:
                inherited = inherited | x.hypotheses if inherited else x.hypotheses
            elif type(x) is Term:
                _need(not x.loose, "a term is not closed")
            else:
                _need(
                    type(x) in (Definition, str, int, list), "no rule takes an input of this kind"
                )
        try:
            result = infer(*inputs, **named)
        except (SortError, ValueError) as error:
            raise Rejected(f"{infer.__name__}: {error}") from None
        hypotheses, conclusion = (inherited, result) if isinstance(result, Term) else result
        _need(conclusion.sort == BOOL, "{} is not a formula", conclusion)
        return Theorem(hypotheses, beta(conclusion), infer.__name__, inputs, _SEAL)

    RULES[infer.__name__] = checked
    return checked


def _need(condition: object, message: str, *terms: object) -> None:
    if not condition:
        raise Rejected(message.format(*terms))


def _parts(formula: Term, op: str) -> tuple[Term, ...]:
    _need(formula.op == op, "expected a formula of the form `{}`, not {}", op, formula)
    return formula.args


def _implies(*chain: Term) -> Term:
    return chain[0] if len(chain) == 1 else make("implies", chain[0], _implies(*chain[1:]))


# Connectives


@rule
def assume(formula: Term) -> _Sequent:
    """P, under the hypothesis P."""
    return _Sequent(frozenset([beta(formula)]), formula)


@rule
def discharge(formula: Term, premise: Theorem) -> _Sequent:
    """From Q, `implies(P, Q)` without the hypothesis P."""
    return _Sequent(premise.hypotheses - {beta(formula)}, _implies(formula, premise.conclusion))


@rule
def modus_ponens(implication: Theorem, premise: Theorem) -> Term:
    """From `implies(P, Q)` and P, Q."""
    wanted, result = _parts(implication.conclusion, "implies")
    _need(wanted == premise.conclusion, "expected {}, not {}", wanted, premise.conclusion)
    return result


@rule
def conjoin(*premises: Theorem) -> Term:
    """From P, Q, ..., their conjunction."""
    return make("and", *(premise.conclusion for premise in premises))


@rule
def conjunct(premise: Theorem, index: int) -> Term:
    """From a conjunction, one of its parts."""
    parts = _parts(premise.conclusion, "and")
    _need(index in range(len(parts)), "{} has no part {}", premise.conclusion, index)
    return parts[index]


@rule
def rewrite(equation: Theorem, context: Term, premise: Theorem) -> Term:
    """From `a == b` or `b == a`, and P(a), P(b). `context` is P."""
    left, right = (beta(instantiate(context, side)) for side in _parts(equation.conclusion, "eq"))
    _need(premise.conclusion in (left, right), "expected {}, not {}", left, premise.conclusion)
    return right if premise.conclusion == left else left


@rule
def tautology(goal: Term, refutation: list[Any], *premises: Theorem) -> Term:
    """A formula that follows from the premises by propositional logic alone."""
    formulas = [premise.conclusion for premise in premises]
    propositions.refute([*formulas, make("not", beta(goal))], refutation)
    return goal


# Quantifiers


@rule
def generalise(var: Term, domain: Term, premise: Theorem) -> _Sequent:
    """From P(x), `all(P(x) for x in D)` without the hypothesis `x in D`. No other may mention x."""
    others = premise.hypotheses - {beta(make("in", var, domain))}
    for term in (domain, *others):
        _need(var.free.isdisjoint(term.free), "{} is not arbitrary: it occurs in {}", var, term)
    return _Sequent(others, bind("all", var, domain, premise.conclusion))


@rule
def specialise(premise: Theorem, value: Term) -> Term:
    """From `all(P(x) for x in D)`, `implies(a in D, P(a))`."""
    domain, body = _parts(premise.conclusion, "all")
    return _implies(make("in", value, domain), instantiate(body, value))


@rule
def exhibit(existence: Term, value: Term) -> Term:
    """If `a in D` and P(a), then `any(P(x) for x in D)`."""
    domain, body = _parts(existence, "any")
    return _implies(make("in", value, domain), instantiate(body, value), existence)


@rule
def choose(existence: Theorem, goal: Term) -> Term:
    """From `any(P(x) for x in D)`: if every such x gives Q, then Q."""
    domain, body = _parts(existence.conclusion, "any")
    var, holds = opened(body)
    return _implies(bind("all", var, domain, _implies(holds, goal)), goal)


@rule
def induction(statement: Term, measure: Term) -> Term:
    """`all(P(x) for x in D)` holds if each P(x) follows from the P(y) with 0 <= m(y) < m(x).

    The measure m is an integer: x itself on the naturals, `len(x)` on finite sets.
    """
    domain, body = _parts(statement, "all")
    (x, at_x), (y, at_y) = opened(body), opened(body)
    size_x, size_y = instantiate(measure, x), instantiate(measure, y)
    _need(size_x.sort == INT, "the measure {} is not an integer", measure)
    smaller = make("and", make("le", ZERO, size_y), make("lt", size_y, size_x))
    earlier = bind("all", y, domain, _implies(smaller, at_y))
    return _implies(bind("all", x, domain, _implies(earlier, at_x)), statement)


# Definitions


@rule
def unfold(term: Term, *definitions: Definition) -> Term:
    """A term equals itself with these definitions written out."""

    def expand(part: Term) -> Term:
        if part.op == "call" and part.data in definitions:
            return expand(expansion(part))
        return rebuild(part, [expand(arg) for arg in part.args])

    return make("eq", term, expand(term))


@rule
def spell_out(formula: Term) -> Term:
    """`x in D` is equivalent to what it means for this kind of domain."""
    meaning = membership(*_parts(formula, "in"))
    _need(meaning is not None, "{} cannot be spelled out", formula)
    return make("eq", formula, meaning or formula)


@rule
def characterise(term: Term) -> Term:
    """What defines a choice, a list's entry, a quotient, a rounding, or a comparison of sets."""
    return meanings.meaning(beta(term))


# Mathematics


@rule
def arithmetic(lines: list[Any], *given: Term) -> Term:
    """Some comparisons cannot all hold. A number among the given only serves as a factor."""
    terms = [beta(term) for term in given]
    signs.refute([comparisons.signed(term) for term in terms], lines)
    return make("not", conjunction(term for term in terms if term.sort == BOOL))


@rule
def axiom(name: str, *values: Term) -> Term:
    """An instance of an axiom on sums, sets and functions, or of one that is derived from them."""
    return axioms.instance(name, values)


@rule
def normalise(term: Term) -> Term:
    """A term equals its normal form, in which sums are split by linearity."""
    return make("eq", term, algebra.normal_form(beta(term)))


@rule
def field_identity(equation: Term) -> Term:
    """An identity of rational functions holds where none of its denominators is zero."""
    denominators = algebra.denominators_if_equal(*_parts(beta(equation), "eq"))
    _need(denominators is not None, "{} is not an identity of rational functions", equation)
    return _implies(conjunction(make("ne", d, ZERO) for d in denominators or ()), equation)


@rule
def mean_value(function: Term, left: Term, right: Term) -> Term:
    """The mean value theorem, where the function is differentiable on all of [left, right]."""
    return calculus.mean_value(beta(function), left, right)


@rule
def compute(formula: Term, *decisions: list[Any]) -> Term:
    """A formula with no variable, which the exact evaluator finds to be true."""
    _need(formula.sort == BOOL and not formula.free, "{} is not a closed formula", formula)
    try:
        evaluator = Evaluator(decide=replaying(decisions or None))
        _need(evaluator.value(formula) is True, "{} is false", formula)
    except (Undefined, Unknown) as error:
        raise Rejected(f"{formula} cannot be evaluated: {error}") from None
    return formula
