"""Sizes of a few sets, through the regions of their Venn diagram."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from proofs.fields import total
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT, SET
from proofs.language.terms import ONE, ZERO, Term, abstract, conjunction, make, name_of
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import calculation, from_only, glance, plain_facts
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import THOROUGH
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic, tactic
from proofs.tactics.core.logic import after_rewriting, conjuncts, ground_terms, replaced

MAX_SETS = 6
_OPERATIONS = ("union", "inter", "minus")
_EMPTY = make("set", data=INT)

Region = tuple[bool, ...]  # whether it lies in each of the sets


@tactic
def venn(*facts: Any, then: Tactic | None = None) -> Tactic:
    """Write each size, inclusion and equation of sets through the sizes of the Venn regions.

    What is left speaks only of natural numbers, and `then` proves it.

    >>> venn().try_on(
    ...     "all(len(A - B) + len(B) == len(A | B) for A in subsets(9) for B in subsets(9))"
    ... )
    closed
    """
    made = calculation("Venn regions", lambda g: by_regions(g, then or automatic.prove), facts)
    return Tactic(made.method, made.prove, facts, then)


def parts(finite: Term) -> list[Term]:
    """The sets of which a set is made by union, intersection and difference."""
    if finite.op in _OPERATIONS:
        return list(dict.fromkeys(part for arg in finite.args for part in parts(arg)))
    if finite.op == "set":
        return [make("set", element, data=INT) for element in dict.fromkeys(finite.args)]
    return [finite]


def covers(finite: Term, inside: Mapping[Term, bool]) -> bool:
    """Whether a set holds the elements that lie in just the given parts."""
    if finite.op not in _OPERATIONS:
        return any(inside[part] for part in parts(finite))
    left, right = (covers(arg, inside) for arg in finite.args)
    return left or right if finite.op == "union" else left and right == (finite.op == "inter")


def as_size(formula: Term) -> Theorem | None:
    """A relation of sets, as the same condition on sizes."""
    op, args = formula.op, formula.args
    if op == "in" and args[1].op == "subsets" and args[0].sort == SET:
        spelled = rules.spell_out(formula)
        rest = as_size(spelled.conclusion.args[1])
        return rest and from_only(make("eq", formula, rest.conclusion.args[1]), rest)
    if op == "in" and args[1].sort == SET and args[1].op not in ("range", "set"):
        counted = make("len", make("inter", args[1], make("set", args[0], data=INT)))
        single = rules.axiom("len_single", args[1], args[0])
        return from_only(make("eq", formula, make("eq", counted, ONE)), single)
    if op not in ("subset", "eq", "ne") or args[0].sort != SET:
        return None
    apart = make("minus", *args)
    if op != "subset":
        apart = args[0] if args[1] == _EMPTY else make("union", apart, make("minus", *args[::-1]))
    none = make("ne" if op == "ne" else "eq", make("len", apart), ZERO)
    return from_only(make("eq", formula, none), rules.axiom("len_zero", apart))


def _sizes(formula: Term) -> list[Term]:
    return [t for t in ground_terms(formula) if t.op == "len" and t.args[0].sort == SET]


class Diagram:
    """The regions of some sets, but for those that an inclusion among the facts leaves empty."""

    def __init__(self, goal: Goal, sets: Sequence[Term]) -> None:
        if len(sets) > MAX_SETS:
            raise Stuck(goal, f"it has more than {MAX_SETS} sets: prove it for fewer, in general")
        self.sets = sets
        self.whole = reduce(lambda a, b: make("union", a, b), sets) if sets else _EMPTY
        self.known = [
            fact
            for fact in plain_facts(goal)
            if fact.conclusion.op in ("subset", "eq")
            and all(arg.sort == SET and {*parts(arg)} <= {*sets} for arg in fact.conclusion.args)
        ]
        every = itertools.product((True, False), repeat=len(sets))
        self.regions = [region for region in every if any(region) and self._is_possible(region)]

    def _covers(self, finite: Term, region: Region) -> bool:
        return covers(finite, dict(zip(self.sets, region, strict=True)))

    def _is_possible(self, region: Region) -> bool:
        for fact in self.known:
            left, right = (self._covers(arg, region) for arg in fact.conclusion.args)
            if left > right or (left < right and fact.conclusion.op == "eq"):
                return False
        return True

    def cut(self, finite: Term, region: Region) -> Term:
        for part, inside in zip(self.sets, region, strict=False):
            finite = make("inter" if inside else "minus", finite, part)
        return finite

    def size(self, region: Region) -> Term:
        return make("len", self.cut(self.whole, region))

    def name(self, region: Region) -> str:
        """Such as r_AC, for the elements that lie in A and C and in no other set."""
        named = (s.args[0] if s.op == "set" else s for s in self.sets)
        others = itertools.cycle("UVWXYZ")
        letters = [name_of(s) if s.op == "var" else next(others) for s in named]
        return "r_" + "".join(itertools.compress(letters, region))

    def counted(self, size: Term) -> Theorem:
        """The size of a set as the sum of those of its regions."""
        finite = size.args[0]
        inside = [region for region in self.regions if self._covers(finite, region)]
        splits, same = [], []

        def descend(path: Region) -> None:
            piece = self.cut(finite, path)
            if not any(region[: len(path)] == path for region in inside):
                same.append(make("eq", piece, _EMPTY))
            elif len(path) == len(self.sets):
                same.append(make("eq", piece, self.cut(self.whole, path)))
            else:
                splits.append(rules.axiom("len_split", piece, self.sets[len(path)]))
                descend((*path, True))
                descend((*path, False))

        descend(())
        # z3 sees the sets without their sizes, and then the sizes without their sets.
        equal = [_same_size(smt(pair, "smt", THOROUGH, *self.known)) for pair in same]
        none = rules.compute(make("eq", make("len", _EMPTY), ZERO))
        wanted = make("eq", size, total(map(self.size, inside)))
        return smt(wanted, "nlsat", THOROUGH, *splits, *equal, none)


def _same_size(equation: Theorem) -> Theorem:
    size = make("len", equation.conclusion.args[0])
    hole = make("bound", data=(0, SET))
    context = make("lambda", make("eq", size, make("len", hole)), data=SET)
    return rules.rewrite(equation, context, rules.unfold(size))


def _on_parts(goal: Goal, sets: Sequence[Term]) -> Iterator[Theorem]:
    """The sizes of ranges and single elements, and how these meet."""
    for part in sets:
        if part.op == "range":
            axiom = rules.axiom("len_range", *part.args)
            length = make("sub", *part.args[::-1])
            if ordered := glance(goal, make("ge", length, ZERO)):
                axiom = from_only(make("eq", make("len", part), length), axiom, ordered)
            yield axiom
        elif part.op == "set":
            single = rules.axiom("len_single", part, part.args[0])
            yield from_only(make("eq", make("len", part), ONE), single)
            others = (s for s in sets if s.op in ("set", "range") and s != part)
            yield from (rules.axiom("len_single", other, part.args[0]) for other in others)


def _rewritten(goal: Goal, equations: Sequence[Theorem], prove: Prover) -> Theorem:
    if not equations:
        return prove(goal)
    return after_rewriting(goal, equations[0], lambda g: _rewritten(g, equations[1:], prove))


def _mentioned(formula: Term) -> list[Term]:
    found = []
    for term in ground_terms(formula):
        if term.op in ("len", "subset", "eq", "ne") and term.args[0].sort == SET:
            found += [part for arg in term.args for part in parts(arg)]
        elif term.op == "in" and term.args[1].sort == SET and term.args[1].op != "range":
            found += [*parts(term.args[1]), make("set", term.args[0], data=INT)]
    return found


def _sets(goal: Goal) -> list[Term]:
    """Those of the goal and of the facts. A range that only bounds them is left out."""
    sets, free = _mentioned(goal.formula), goal.formula.free
    facts = [fact.conclusion for fact in plain_facts(goal)]
    bounds = [f for f in facts if f.op == "subset" and f.args[1].op == "range"]
    for formula in facts:
        if formula not in bounds and (found := _mentioned(formula)):
            sets, free = sets + found, free | formula.free
    sets += [f.args[1] for f in bounds if f.args[0] in sets and f.args[1].free <= free]
    return list(dict.fromkeys(sets))


def by_regions(goal: Goal, prove: Prover) -> Theorem:
    # The facts are in normal form, so only then is a range in the goal the same set as theirs.
    return after_rewriting(goal, rules.normalise(goal.formula), lambda g: _by_regions(g, prove))


def _by_regions(goal: Goal, prove: Prover) -> Theorem:
    sets = _sets(goal)
    if not sets:
        return prove(goal)
    diagram = Diagram(goal, sets)
    facts = [
        fact
        for fact in plain_facts(goal)
        if fact not in diagram.known and {*_mentioned(fact.conclusion)} <= {*sets}
    ]
    facts += _on_parts(goal, sets)
    premise = conjunction(fact.conclusion for fact in facts)
    whole = goal.to(make("implies", premise, goal.formula) if facts else goal.formula)

    def by_sizes(inner: Goal) -> Theorem:
        equations = [diagram.counted(size) for size in _sizes(inner.formula)]
        return _rewritten(inner, equations, lambda g: _in_numbers(g, diagram, prove))

    relations = list(filter(None, map(as_size, ground_terms(whole.formula))))
    shown = _rewritten(whole, relations, by_sizes)
    distinct = list({fact.conclusion: fact for fact in facts}.values())
    if not facts:
        return shown
    return rules.modus_ponens(shown, rules.conjoin(*distinct) if distinct[1:] else distinct[0])


def _in_numbers(goal: Goal, diagram: Diagram, prove: Prover) -> Theorem:
    """Prove a goal for all natural numbers in place of the sizes of the regions."""
    naturals, formula, present = make("naturals"), goal.formula, _sizes(goal.formula)
    regions = [region for region in diagram.regions if diagram.size(region) in present]
    for region in reversed(regions):
        var = goal.fresh(diagram.name(region), INT)
        formula = make("all", naturals, abstract(var, replaced(formula, diagram.size(region), var)))
    numeric = [fact for fact in goal.facts if all(sort != SET for _, sort in fact.conclusion.free)]
    shown = prove(goal.alone(formula, *numeric))
    for size in map(diagram.size, regions):
        natural = next(conjuncts(rules.axiom("len_zero", *size.args)))
        inside = smt(make("in", size, naturals), "nlsat", THOROUGH, natural)
        shown = rules.modus_ponens(rules.specialise(shown, size), inside)
    return shown
