"""A term equals one with no definitions, finite sets or functions: only arithmetic is left."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from flint import fmpq

from proofs.certifying.lemmas import by_logic, instance, witness_of
from proofs.evaluating import finite
from proofs.evaluating.equations import right, shown, then, with_argument
from proofs.kernel import rules
from proofs.kernel.algebra import exponent
from proofs.kernel.rules import Theorem
from proofs.language.domains import base, spelled_out
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.operators import BINDERS
from proofs.language.parser import parse
from proofs.language.sorts import BOOL, INT, Sort
from proofs.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    beta,
    bind,
    instantiate,
    make,
    number,
    substitute,
    variable,
)
from proofs.language.values import Value, ordered

MAX_ELEMENTS, MAX_TERMS = 64, 20_000
_CONNECTIVES = ("and", "or", "not", "implies")
_OPEN = ("apply", "exp", "log", "erf", "root", "rank", "item", "tuples", "number", "true", "false")


def as_term(value: Value, sort: Sort) -> Term | None:
    """None for an irrational number, and for what has no way to be written."""
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, int | fmpq):
        return number(Fraction(int(value.numerator), int(value.denominator)))
    if not isinstance(value, frozenset) or len(value) > MAX_ELEMENTS or sort.holds_functions:
        return None
    items = [item for each in ordered(value) if (item := as_term(each, sort.parts[0]))]
    return make("set", *items, data=sort.parts[0]) if len(items) == len(value) else None


def table(entries: Mapping[Term, Term], sort: Sort) -> Term:
    """A function with these values. What it does elsewhere is of no account."""
    index, result = sort.parts
    *pairs, (_, body) = list(entries.items()) or [(ZERO, _anything(result))]
    x = variable("i#t", index)
    if result.kind == "function":  # a choice cannot be between functions
        y = variable("j#t", result.parts[0])
        rows = {i: beta(make("apply", row, y)) for i, row in entries.items()}
        return abstract(
            x, abstract(y, instantiate(table(rows, Sort("function", (index, result.parts[1]))), x))
        )
    for key, value in reversed(pairs):
        body = make("ite", make("eq", x, key), value, body)
    return abstract(x, body)


def _anything(sort: Sort) -> Term:
    if sort.kind == "function":
        return make("lambda", _anything(sort.parts[1]), data=sort.parts[0])
    return make("set", data=sort.parts[0]) if sort.kind == "set" else TRUE if sort == BOOL else ZERO


def _is_value(term: Term) -> bool:
    return term.op in ("number", "true", "false", "set") and all(map(_is_value, term.args))


def _no_greater_divisor(gcd: Term) -> Theorem:
    """Whatever divides two numbers divides the least positive sum of their multiples."""
    m, n = (int(arg.data) for arg in gcd.args)
    if not (d := math.gcd(m, n)):
        return rules.unfold(gcd)
    s = pow(m // d, -1, abs(n // d)) if n else d // m
    t = (d - s * m) // n if n else 0
    scope = {"g": gcd, "a": variable("a#u", INT), "b": variable("b#u", INT)}
    w = f"({s} * a + {t} * b)"
    steps = (f"{w} <= 0 or {w} >= 1", f"implies({m} == a * g and {n} == b * g, {w} * g == {d})")
    claim = parse(f"implies({m} == a * g and {n} == b * g, 0 != g <= {d})", scope)
    law = shown(claim, *(shown(parse(step, scope)) for step in steps))
    for name in "ba":
        law = rules.generalise(scope[name], make("integers"), law)
    return law


class Unrolling:
    """Called on a term, it gives the theorem that the term equals its unrolled form."""

    def __init__(self) -> None:
        self._done: dict[Term, Theorem] = {}
        self._serial = itertools.count()

    def __call__(self, term: Term) -> Theorem:
        if term not in self._done:
            if len(self._done) > MAX_TERMS:
                raise Unknown(f"its evaluation has more than {MAX_TERMS} terms")
            self._done[term] = self._unrolled(term)
        return self._done[term]

    def _onward(self, equation: Theorem) -> Theorem:
        return then(equation, self(right(equation)))

    def _unrolled(self, term: Term) -> Theorem:
        op, result = term.op, rules.unfold(term)
        if op == "in" and term.args[1].op != "set" and spelled_out(term) is not None:
            return self._onward(rules.spell_out(term))
        if op in BINDERS and term.args[0].sort.kind != "set":
            return self._quantified(term) if op in ("all", "any") else result
        for position, arg in enumerate(term.args):
            if arg.sort.kind in ("function", "domain") or arg.sort.holds_functions:
                continue
            result = with_argument(result, position, self(arg))
            now = right(result)
            if now.op != op:  # a number has been folded
                return result
            settled = (op in _CONNECTIVES or op == "ite") and now.args[position] in (TRUE, FALSE)
            if settled and (short := self._decided(now, position)):
                return self._onward(then(result, short))
        step = self._step(right(result))
        return self._onward(then(result, step)) if step else result

    def _decided(self, term: Term, position: int) -> Theorem | None:
        """A connective or a choice, without an argument that is true or false."""
        args, truth = term.args, term.args[position] == TRUE
        rest = [*args[:position], *args[position + 1 :]]
        match term.op:
            case "ite" if position == 0:
                goal = make("eq", term, rest[not truth])
                return by_logic(goal, rules.characterise(term))
            case "not":
                value = FALSE if truth else TRUE
            case "and" | "or" if truth == (term.op == "or"):
                value = args[position]
            case "and" | "or":
                value = make(term.op, *rest) if rest[1:] else rest[0]
            case "implies" if truth == bool(position):
                value = TRUE
            case "implies":
                value = rest[0] if truth else make("not", rest[0])
            case _:
                return None
        return by_logic(make("eq", term, value))

    def _step(self, term: Term) -> Theorem | None:
        """An equation for a term whose arguments are unrolled, if it can be made simpler."""
        op, args = term.op, term.args
        if op == "call":
            return rules.unfold(term, term.data)
        if op == "in" and args[1].op == "set":
            return rules.spell_out(term)
        if op == "item" and args[0].op == "number" and 0 <= args[0].data < len(args) - 1:
            return shown(make("eq", term, args[int(args[0].data) + 1]), rules.characterise(term))
        if op in BINDERS:
            if not _is_value(args[0]) or not (
                args[0].args or op in ("all", "any", "sum", "prod", "filter")
            ):
                return None
            if op != "filter":
                return finite.expanded(term)
            tests = [self(beta(instantiate(args[1], each))) for each in args[0].args]
            return finite.filtered(term, tests) if all(_is_value(right(t)) for t in tests) else None
        if op in _OPEN or not args or not all(map(_is_value, args)):
            return None
        try:
            value = as_term(Evaluator(decide=None).value(term), term.sort)
        except (Undefined, Unknown):
            return None
        if value is None or value == term:
            return None
        if op == "len":
            return finite.size(args[0])
        return shown(make("eq", term, value), *self._laws(term))

    def _laws(self, term: Term) -> Sequence[Theorem]:
        """What the value of an operator at constants follows from."""
        args = term.args
        if term.op == "sqrt":
            return [rules.axiom("square_root", *args)]
        if term.op == "gcd":
            return [rules.axiom("bezout", *args), _no_greater_divisor(term)]
        if term.op == "factorial" and args[0].data <= 1:
            return [rules.axiom("factorial_positive", *args)]
        if term.op == "factorial":
            law = rules.axiom("factorial_step", *args)
        elif term.op == "binomial" and not 0 < args[1].data < args[0].data:
            return [rules.axiom("binomial_ends", *args)]
        elif term.op == "binomial":
            whole, part, rest = args[0], args[1], make("sub", *args)
            known = [self(make("factorial", each)) for each in (whole, part, rest)]
            return [rules.axiom("binomial_factorials", *args), *known]
        elif term.op == "pow" and exponent(term) is None and args[1].sort == INT:
            half = number(args[1].data // 2)
            other = number(args[1].data - half.data)
            known = [self(make("pow", args[0], each)) for each in (half, other)]
            return [rules.axiom("power_sum", args[0], half, other), *known]
        else:
            return []
        return [law, self(make("factorial", make("sub", args[0], ONE)))]

    def _quantified(self, term: Term) -> Theorem:
        """A quantifier over numbers, or one for each entry of a function on a finite set."""
        (domain, body), op = term.args, term.op
        numbers, value = list[Term](), None
        if body.data.is_number or body.data.kind == "function":
            value = self._generic(domain, body.data, numbers)
        if value is None:
            return rules.unfold(term)

        def guarded(x: Term) -> Theorem:
            parts = make("in", x, domain), beta(instantiate(body, x))
            return self(make("implies" if op == "all" else "and", *parts))

        new = right(guarded(value))
        for var in reversed(numbers):
            new = bind(op, var, make("integers" if var.sort == INT else "reals"), new)
        # Each side's witness gives the values at which to take the other side.
        witnesses = [own := witness_of(term)]
        facts, inner, outer, named = [guarded(own.var)], new, new, {}
        for var, entry in zip(numbers, self._entries(domain, own.var), strict=True):
            witnesses.append(witness_of(inner))
            named[var] = witnesses[-1].var
            for quantified, x in ((inner, named[var]), (outer, entry)):
                facts += [instance(quantified, x), shown(make("in", x, quantified.args[0]))]
            inner, outer = (
                beta(instantiate(q.args[1], x)) for q, x in ((inner, named[var]), (outer, entry))
            )
        value = substitute(value, named)
        facts += [
            instance(term, value),
            guarded(value),
            *(rules.assume(w.formula) for w in witnesses),
        ]
        result = by_logic(make("eq", term, new), *facts)
        for witness in reversed(witnesses):
            result = witness.forgotten(result)
        return result

    def _indices(self, domain: Term) -> Sequence[Term] | None:
        space = base(domain)
        if space.op not in ("simplex", "functions") or space.args[0].sort.kind != "set":
            return None
        return listed.args if _is_value(listed := right(self(space.args[0]))) else None

    def _generic(self, domain: Term, sort: Sort, numbers: list[Term]) -> Term | None:
        if sort.is_number:
            numbers.append(variable(f"x#u{next(self._serial)}", sort))
            return numbers[-1]
        if sort.kind != "function" or (indices := self._indices(domain)) is None:
            return None
        rows = [self._generic(base(domain).args[-1], sort.parts[1], numbers) for _ in indices]
        entries = {i: row for i, row in zip(indices, rows, strict=True) if row}
        return table(entries, sort) if len(entries) == len(rows) else None

    def _entries(self, domain: Term, value: Term) -> list[Term]:
        if value.sort.is_number:
            return [value]
        rows = (make("apply", value, index) for index in self._indices(domain) or ())
        return [entry for row in rows for entry in self._entries(base(domain).args[-1], row)]
