"""Sums, products, extrema, quantifiers and filters over a set that is written out, term by term."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from proofs.certifying.lemmas import by_logic, instance, witness_of
from proofs.evaluating.equations import joined, right, shown, then
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import REAL, function
from proofs.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    beta,
    fresh,
    instantiate,
    make,
    variable,
)


def _at(body: Term, element: Term) -> Term:
    return beta(instantiate(body, element))


def _as_each(var: Term, body: Term, elements: Sequence[Term]) -> list[Theorem]:
    """That the body at the variable is the body at an element, if the two are equal."""
    own, hole, found = _at(body, var), fresh("x", var.sort), []
    context = abstract(hole, make("eq", own, _at(body, hole)))
    for equal in (make("eq", var, element) for element in elements):
        same = rules.rewrite(rules.assume(equal), context, rules.unfold(own))
        found.append(rules.discharge(equal, same))
    return found


def _quantified(term: Term) -> Theorem:
    (domain, body), witness = term.args, witness_of(term)
    op, empty = ("and", TRUE) if term.op == "all" else ("or", FALSE)
    goal = make("eq", term, joined(op, [_at(body, each) for each in domain.args], empty))
    facts = [rules.assume(witness.formula), rules.spell_out(make("in", witness.var, domain))]
    for element in domain.args:
        facts += [instance(term, element), shown(make("in", element, domain))]
    return witness.forgotten(by_logic(goal, *facts, *_as_each(witness.var, body, domain.args)))


def _for_any_function(domain: Term, op: str) -> tuple[Term, Term, Term]:
    f = variable("f#u", function(domain.sort.parts[0], REAL))
    x = variable("x#u", domain.sort.parts[0])
    return f, x, make(op, domain, abstract(x, make("apply", f, x)))


@lru_cache(maxsize=256)
def _law(op: str, domain: Term) -> Theorem:
    """For every function at once, so that no summand is ever normalised."""
    f, x, term = _for_any_function(domain, op)
    values, body = [make("apply", f, each) for each in domain.args], term.args[1]
    if op == "sum":
        singles = [rules.axiom("sum_single", domain, body, each) for each in domain.args]
        picks = [_at(each.conclusion.args[0].args[1], x) for each in singles]
        split = abstract(x, joined("add", picks, ZERO))
        same = rules.axiom("sum_congruence", domain, body, split)
        sums = [same.conclusion.args[1].args[1], *(each.conclusion.args[0] for each in singles)]
        facts = [rules.modus_ponens(same, shown(same.conclusion.args[0])), *singles]
        law = shown(
            make("eq", term, joined("add", values, ZERO)), *facts, *map(rules.normalise, sums)
        )
    elif op == "prod":
        rests = [make("set", *domain.args[i:], data=x.sort) for i in range(len(values) + 1)]
        steps = [rules.axiom("prod_empty", rests[-1], body)] + [
            rules.axiom("prod_remove", whole, rest, body, whole.args[0])
            for whole, rest in pairwise(rests)
        ]
        facts = [rules.modus_ponens(step, shown(step.conclusion.args[0])) for step in steps]
        law = shown(make("eq", term, joined("mul", values, ONE)), *facts)
    else:
        facts = [rules.axiom(f"{op}_finite", domain, body, each) for each in domain.args]
        law = shown(
            make("eq", term, joined("larger" if op == "max" else "smaller", values, ZERO)), *facts
        )
    return rules.generalise(f, make("functions", domain, make("reals")), law)


def expanded(term: Term) -> Theorem:
    """The binder equals a term without it. An extremum needs an element."""
    domain, body = term.args
    if term.op in ("all", "any"):
        return _quantified(term)
    if term.op in ("sup", "inf"):
        return _attained(term)
    law = rules.specialise(_law(term.op, domain), body)
    return rules.modus_ponens(law, shown(law.conclusion.args[0]))


def _attained(bound: Term) -> Theorem:
    op, axiom = ("max", "supremum") if bound.op == "sup" else ("min", "infimum")
    extremum, elements = make(op, *bound.args), bound.args[0].args
    facts = [rules.axiom(axiom, *bound.args, each, extremum) for each in elements]
    facts.append(rules.axiom(f"{op}_finite", *bound.args, elements[0]))
    each_bounded = _quantified(facts[0].conclusion.args[0].args[1])
    return shown(make("eq", bound, extremum), *facts, each_bounded, expanded(extremum))


def size(domain: Term) -> Theorem:
    ones = make("sum", domain, make("lambda", ONE, data=domain.sort.parts[0]))
    written = expanded(ones)
    return then(shown(make("eq", make("len", domain), ones), rules.normalise(ones)), written)


def filtered(term: Term, tests: Sequence[Theorem]) -> Theorem:
    """`tests` says of each element that the condition equals True, or False."""
    domain, body = term.args
    kept = [each for each, test in zip(domain.args, tests, strict=True) if right(test) == TRUE]
    x = variable("x#u", body.data)
    result = make("set", *kept, data=body.data)
    same = make("eq", make("in", x, term), make("in", x, result))
    each = shown(same, *tests, *_as_each(x, body, domain.args))
    inclusions = [
        rules.generalise(x, a, by_logic(make("in", x, b), each, rules.assume(make("in", x, a))))
        for a, b in ((term, result), (result, term))
    ]
    return shown(make("eq", term, result), *inclusions)
