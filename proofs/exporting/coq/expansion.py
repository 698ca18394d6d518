"""A statement as a formula in finitely many real variables, as near to its text as can be.

Whatever is finite is evaluated or written out: sets, tables, sums and finite quantifiers.
"""

import itertools
from collections.abc import Mapping
from functools import partial

from flint import fmpq

from proofs.exporting.coq import nodes
from proofs.exporting.coq.nodes import FALSE, TRUE, Node, Normaliser, NotCovered, Shaper, TooLarge
from proofs.exporting.coq.printing import identifier, readable, variable
from proofs.language import symbolic as sym
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.sorts import BOOL, REAL
from proofs.language.terms import (
    Definition,
    Term,
    beta,
    definitions_in,
    expansion,
    opened,
    subterms,
)
from proofs.language.values import Table, Value, ordered

MAX_VARIABLES = 200
MAX_NODES = 30_000
_SIGNS = {"lt": sym.LT, "le": sym.LE, "eq": sym.EQ, "ne": sym.NE, "ge": sym.GE, "gt": sym.GT}
_KEPT = {op: op for op in ("add", "sub", "mul", "div", "neg", "abs", "sqrt")}
_KEPT |= {"larger": "max", "smaller": "min"}

Env = Mapping[str, Value]


class _Evaluator(Evaluator):
    """It may make up no unknown by itself: that could be taken for one of the expansion's."""

    def generic(self, domain: Value, name: str) -> tuple[Value, list[sym.Atom], sym.Truth]:
        if "[" not in name:  # else it is an entry of what `arbitrary` was asked for
            raise NotCovered(
                "it is not polynomial: a number or a domain in it depends on a quantifier or an "
                "extremum over an infinite domain"
            )
        return super().generic(domain, name)

    def arbitrary(self, domain: Value, name: str, env: Env) -> Value:
        return self.session(partial(super().generic, domain, name), env)[0]


class Expansion:
    """`definitions` collects the functions of real numbers that the formula calls by name."""

    def __init__(self) -> None:
        self.definitions: dict[Definition, tuple[str, list[str], Node]] = {}
        self._evaluator = _Evaluator(budget=2_000_000, decide=None)
        self._names: dict[sym.Atom, Node] = {}
        self._shaper = Shaper(self._names, None)
        self._serial = itertools.count()  # as the evaluator counts: certificates name unknowns so
        self._opened: dict[Term, tuple[Term, Term]] = {}
        self._open_ended: dict[Term, bool] = {}
        self._left = MAX_NODES

    def formula(self, statement: Term) -> Node:
        try:
            return self._node(beta(statement), {})
        except Unknown as error:
            raise NotCovered(f"it is not about finitely many real numbers: {error}") from None
        except Undefined as error:
            raise NotCovered(f"a part of it has no value: {error}") from None

    def _value(self, term: Term, env: Env) -> Value:
        return self._evaluator.symbolic(term, env)[0]

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise TooLarge("it is too large when written out")

    def _node(self, term: Term, env: Env) -> Node:
        self._spend(1)
        if term.sort == BOOL:
            return self._truth(term, env)
        if _is_finite(term, env) and not isinstance(value := self._value(term, env), sym.Poly):
            return nodes.number(value)
        return self._number(term, env)

    def _number(self, term: Term, env: Env) -> Node:
        op, args = term.op, term.args
        if op == "pow" and (power := self._node(args[1], env)).op == "number":
            return self._power(term, power.data, env)
        if op in _KEPT:
            return _tidied(Node(_KEPT[op], tuple(self._node(arg, env) for arg in args)))
        if op == "ite":
            test = self._node(args[0], env)
            if test in (TRUE, FALSE):
                return self._node(args[1 if test is TRUE else 2], env)
            return Node("if", (test, *(self._node(arg, env) for arg in args[1:])))
        if op == "call":
            return self._call(term, env)
        if op in ("max", "min") and args[0].sort.kind == "set":
            parts = self._each(term, env)
            return Node(op, tuple(parts)) if len(parts) > 1 else parts[0]
        value = self._value(term, env)
        self._spend(len(sym.terms_of(value)))
        collected = self._shaper.number(value)
        if op != "sum" or all(len(m) < 2 and not (m and m[0].args) for m in sym.terms_of(value)):
            return collected
        termwise = _tidied(Node("add", tuple(self._each(term, env))))
        return min(termwise, collected, key=lambda node: len(readable(node)))

    def _power(self, term: Term, exponent: fmpq, env: Env) -> Node:
        self._shaper.number(self._value(term, env))  # refuses higher roots, and huge powers
        base, count = self._node(term.args[0], env), abs(int(exponent.p))
        base = Node("sqrt", (base,)) if exponent.q == 2 else base
        if exponent.q > 2:
            raise NotCovered("it is not polynomial: it has a higher root")
        raised = base if count == 1 else Node("pow", (base,), count)
        return Node("div", (nodes.number(1), raised)) if exponent < 0 else raised

    def _call(self, term: Term, env: Env) -> Node:
        definition: Definition = term.data
        if any(binder.data != REAL for binder in definition.binders):
            return self._node(beta(expansion(term)), env)
        if definition not in self.definitions:
            outer, body, inner = dict(self._names), definition.value, {}
            self._names.clear()
            for _ in range(definition.arity):
                var, body = opened(body)
                inner[var.data[0]] = sym.lift(atom := sym.unknown(var.data[0]))
                self._name(atom, variable(var.data[0].partition("#")[0]))
            parameters = [node.data[0] for node in self._names.values()]
            shaped = self._node(beta(body), inner)
            self._names.clear()
            self._names.update(outer)
            title = f"def_{identifier(definition.name)}"
            while any(title == other[0] for other in self.definitions.values()):
                title += "0"
            self.definitions[definition] = title, parameters, shaped
        args = tuple(self._node(arg, env) for arg in term.args)
        return Node("call", args, self.definitions[definition])

    def _name(self, atom: sym.Atom, text: str) -> Node:
        if len(self._names) >= MAX_VARIABLES:
            raise TooLarge(f"it has more than {MAX_VARIABLES} variables")
        while any(text == other.data[0] for other in self._names.values()):
            text += "_"
        self._names[atom] = nodes.name(text, atom)
        return self._names[atom]

    def _open(self, binder: Term) -> tuple[str, Term]:
        if binder not in self._opened:
            self._opened[binder] = opened(binder)
        var, body = self._opened[binder]
        return var.data[0], body

    def _each(self, term: Term, env: Env) -> list[Node]:
        key, body = self._open(term.args[1])
        return [self._node(body, {**env, key: x}) for x in ordered(self._value(term.args[0], env))]

    def _is_open_ended(self, term: Term) -> bool:
        """Whether it has a square root, or a quantifier that cannot be written out."""
        if term not in self._open_ended:
            self._open_ended[term] = any(
                part.op == "sqrt" or (part.op in ("all", "any") and part.args[0].sort.kind != "set")
                for whole in (term, *(definition.value for definition in definitions_in(term)))
                for part in subterms(whole)
            )
        return self._open_ended[term]

    def _truth(self, term: Term, env: Env) -> Node:
        op, args = term.op, term.args
        if _is_finite(term, env) and not self._is_open_ended(term):
            return self._evaluated(self._value(term, env))
        if op in _SIGNS and args[0].sort.is_number:
            found = Node("compare", tuple(self._node(arg, env) for arg in args), (_SIGNS[op], 1))
            fixed = all(side.op == "number" for side in found.args)
            return self._evaluated(Normaliser()(found)) if fixed else found
        if op in ("and", "or"):
            parts: list[Node] = []
            for arg in args:  # one that decides the matter guards the rest
                if (FALSE if op == "and" else TRUE) not in parts:
                    parts.append(self._node(arg, env))
            return nodes.junction(op == "and", parts)
        if op == "implies":
            given = self._node(args[0], env)
            return TRUE if given is FALSE else _implies(given, self._node(args[1], env))
        if op == "not":
            return nodes.dual(self._node(args[0], env))
        if op == "call":
            return self._node(beta(expansion(term)), env)
        if op == "ite" and (test := self._value(args[0], env)) in (True, False):
            return self._node(args[1 if test else 2], env)
        if op in ("all", "any"):
            if isinstance(domain := self._value(args[0], env), frozenset):
                return nodes.junction(op == "all", self._each(term, env))
            return self._quantified(term, domain, env)
        return self._evaluated(self._value(term, env))

    def _evaluated(self, truth: sym.Truth) -> Node:
        return self._shaper.formula(truth, self._shaper.balanced)

    def _quantified(self, term: Term, domain: Value, env: Env) -> Node:
        unknown, hint = f"u{next(self._serial)}", term.args[1].hint or "x"
        x, atoms, inside = self._evaluator.arbitrary(domain, unknown, env)
        bound = tuple(self._name(atom, _entry(hint, atom)) for atom in atoms)
        key, body = self._open(term.args[1])
        given = self._evaluated(inside)
        holds = FALSE if given is FALSE else self._node(body, {**env, key: x})
        for atom in atoms:
            del self._names[atom]
        inner = _implies(given, holds) if term.op == "all" else nodes.junction(True, [given, holds])
        return Node(term.op, (inner,), bound) if bound and inner not in (TRUE, FALSE) else inner


def _is_finite(term: Term, env: Env) -> bool:
    """Whether it depends on no unknown."""
    return not any(
        isinstance(env[name], sym.Poly) or type(env[name]) is Table for name, _ in term.free
    )


def _entry(hint: str, atom: str) -> str:
    """p_1_2 for p[{1, 2}], and p_empty for p[set()]."""
    if not (indices := atom.partition("[")[2]):
        return variable(hint)
    spelled = indices.replace("set()", "empty").replace("-", "m")
    words = "".join(c if c.isalnum() else " " for c in spelled).split()
    return "_".join([identifier(hint), *words]) + "_" * (identifier(hint) == "def")


def _implies(given: Node, conclusion: Node) -> Node:
    if given is FALSE or conclusion is TRUE:
        return TRUE
    return conclusion if given is TRUE else Node("implies", (given, conclusion))


def _tidied(node: Node) -> Node:
    """Without the terms 0 and the factors 1 that tables leave behind."""
    if node.op not in ("add", "mul"):
        return node
    neutral = 0 if node.op == "add" else 1
    kept = [arg for arg in node.args if not (arg.op == "number" and arg.data == neutral)]
    if any(arg.op == "number" and not arg.data for arg in kept) or not kept:
        return nodes.number(0 if kept else neutral)
    return Node(node.op, tuple(kept)) if len(kept) > 1 else kept[0]
