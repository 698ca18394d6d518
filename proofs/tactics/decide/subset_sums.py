"""Equations that turn a sum over subsets into sums over their sizes."""

from __future__ import annotations

from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT, SET
from proofs.language.terms import ONE, ZERO, Term, abstract, make
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import from_only, glance, plain_facts
from proofs.tactics.algebra.equations import chained
from proofs.tactics.algebra.venn import as_size, covers, parts
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import by_linearity
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import detach, ground_terms, replaced
from proofs.tactics.decide.narrative import told
from proofs.tactics.decide.range_sums import opened, rewritten_right
from proofs.tactics.sums.comparison import congruence, pieces

_EMPTY = make("set", data=INT)


def known_size(goal: Goal, size: Term) -> Theorem | None:
    """The size of a range, of one element or of the empty set."""
    finite = size.args[0]
    if finite == _EMPTY:
        return rules.compute(make("eq", size, ZERO))
    if finite.op == "set" and len(finite.args) == 1 and finite.sort == SET:
        return from_only(make("eq", size, ONE), rules.axiom("len_single", finite, *finite.args))
    if finite.op == "subsets":
        return rules.axiom("len_subsets", *finite.args)
    if finite.op != "range":
        return None
    length = algebra.expression(algebra.polynomial(make("sub", *finite.args[::-1])))
    return glance(goal.knowing(rules.axiom("len_range", *finite.args)), make("eq", size, length))


def one_fewer(goal: Goal, size: Term) -> Theorem | None:
    """The size of a set from which one of its elements is taken."""
    whole, part = size.args[0].args if size.args[0].op == "minus" else (size, size)
    if part.op != "set" or len(part.args) != 1:
        return None
    facts = rules.axiom("len_split", whole, part), rules.axiom("len_single", whole, *part.args)
    return glance(goal.knowing(*facts), make("eq", size, make("sub", make("len", whole), ONE)))


def _without(finite: Term, subset: Term) -> Term:
    """A set, when the subset is empty."""
    if finite.op not in ("union", "inter", "minus"):
        return _EMPTY if finite == subset else finite
    left, right = (_without(arg, subset) for arg in finite.args)
    if _EMPTY not in (left, right):
        return make(finite.op, left, right)
    if finite.op == "union":
        return right if left == _EMPTY else left
    return left if finite.op == "minus" else _EMPTY


def _side(goal: Goal, whole: Term, part: Term) -> bool | None:
    """Whether the whole lies inside a part or outside it. None if it may do neither."""
    if glance(goal, make("subset", whole, part)):
        return True
    return False if glance(goal, make("eq", make("inter", whole, part), _EMPTY)) else None


def _through_size(goal: Goal, size: Term, subset: Term, sides: dict[Term, bool]) -> Theorem:
    """Each element of the subset adds the same to the size: one, none or minus one."""
    finite, own = size.args[0], make("len", subset)
    rest = _without(finite, subset)
    present, absent = (covers(finite, {**sides, subset: there}) for there in (True, False))
    value = make("len", rest)
    if present != absent:
        value = make("add" if present else "sub", value, own)
    split = rules.axiom("len_split", finite if present else rest, subset)
    sets = [fact for fact in plain_facts(goal) if fact.conclusion.op in ("subset", "in", "eq")]
    return smt(make("eq", size, value), "smt", automatic.THOROUGH, split, *sets)


def by_size(goal: Goal, sum_: Term) -> Theorem | None:
    """One step towards a sum over sizes."""
    inner, subset, term = opened(goal, sum_)
    (domain, summand), whole = sum_.args, sum_.args[0].args[0]
    if whole.sort != SET:
        return None

    def within(equation: Theorem) -> Theorem:
        return congruence(goal, domain, subset, rewritten_right(rules.unfold(term), equation))

    about = [part for part in ground_terms(term) if subset.data in part.free]
    for relation in filter(None, map(as_size, about)):
        return within(relation)
    for size in (part for part in about if part.op == "len" and part.args[0] != subset):
        others = [part for part in parts(size.args[0]) if part != subset]
        if any(subset.data in part.free for part in others):
            return None
        sides = {part: _side(goal, whole, part) for part in others}
        for part in (part for part, side in sides.items() if side is None):
            cut = part if glance(goal, make("subset", part, whole)) else make("inter", whole, part)
            split = detach(rules.axiom("subsets_split", whole, cut, summand), goal, automatic.prove)
            why = f"Cut each subset into its parts in and off {part}."
            return told(goal, split, "split", why, cut)
        return within(_through_size(inner, size, subset, {p: bool(s) for p, s in sides.items()}))
    count = goal.fresh("i", INT)
    body = replaced(term, make("len", subset), count)
    if subset.data in body.free:
        return _exchanged(goal, inner, domain, subset, term)
    return told(goal, rules.axiom("subsets_by_size", whole, abstract(count, body)), "count by size")


def _exchanged(goal: Goal, inner: Goal, domain: Term, subset: Term, term: Term) -> Theorem | None:
    """For a term that is a sum over the elements of the subset: sum over the elements first."""
    whole, found = domain.args[0], pieces(term)
    if len(found) != 1 or found[0].total.args[0].sort != SET:
        return None
    indices, summand = found[0].total.args
    index, facts = goal.fresh(summand.hint or "j", INT), []
    entry = found[0].at(index)
    if subset.data in indices.free:
        axiom = rules.axiom("sum_restrict", indices, whole, summand)
        facts.append(detach(axiom, inner, automatic.prove))
        entry, indices = make("ite", make("in", index, indices), entry, ZERO), whole
    each = by_linearity(
        goal, make("eq", term, make("sum", indices, abstract(index, entry))), *facts
    )
    exchange = rules.axiom(
        "sum_exchange", domain, indices, abstract(subset, abstract(index, entry))
    )
    return told(goal, chained(congruence(goal, domain, subset, each), exchange), "exchanging sums")
