"""A query for z3, rewritten in standard SMT-LIB 2.6.

z3 has pointwise operations on arrays, and constant arrays. Each becomes a declared function with
an axiom that defines it. cvc5 takes no array as an index, so a set of sets gets a declared sort and
the axiom of extensionality. All these axioms hold of the arrays in the original: each of its
models is one of the result, and so `unsat` for the result confirms it.
"""

import re
from collections.abc import Mapping
from typing import Any

Expression = Any  # a token, or a tuple of expressions

_TOKEN = re.compile(r"[()]|[^\s()]+")
_NUMERAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_POINTWISE = {"or": "union", "and": "intersection", "not": "complement"}
_LOGICAL = {"and", "or", "not", "=>", "xor", "<", "<=", ">", ">=", "is_int"}
_ARITHMETIC = {"+", "-", "*"}
_CONVERSIONS = {"/": "Real", "to_real": "Real", "to_int": "Int"}


class NotStandard(Exception):
    """The query uses something for which no standard form is known here."""


def read(script: str) -> list[Expression]:
    stack: list[list[Expression]] = [[]]
    for token in _TOKEN.findall(script):
        if token == "(":
            stack.append([])
        elif token == ")":
            done = tuple(stack.pop())
            stack[-1].append(done)
        else:
            stack[-1].append(token)
    return stack[0]


def standard(script: str) -> str:
    """The whole file for a query, from `set-info` to `exit`."""
    rewriter = _Rewriter()
    for command in read(script):
        rewriter.command(command)
    head = ["(set-info :smt-lib-version 2.6)", "(set-logic ALL)", "(set-info :status unsat)"]
    return "\n".join([*head, *rewriter.lines, "(check-sat)", "(exit)", ""])


def _is_set(sort: Expression) -> bool:
    return isinstance(sort, tuple) and sort[0] == "Array" and sort[2] == "Bool"


def _is_family(sort: Expression) -> bool:
    return _is_set(sort) and _is_set(sort[1])


class _Rewriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.results: dict[str, Expression] = {"true": "Bool", "false": "Bool"}
        self.declared: set[str] = set()

    def command(self, command: Expression) -> None:
        match command:
            case ("declare-sort", name, "0"):
                self.lines.append(f"(declare-sort {name} 0)")
            case ("declare-const", name, sort):
                self.command(("declare-fun", name, (), sort))
            case ("declare-fun", name, parameters, sort):
                self.results[name] = sort
                listed = " ".join(map(self.sort, parameters))
                self.lines.append(f"(declare-fun {name} ({listed}) {self.sort(sort)})")
            case ("assert", formula):
                self.lines.append(f"(assert {self.term(formula, {})[0]})")
            case _:
                raise NotStandard(f"the command {command[0]}")

    def sort(self, sort: Expression) -> str:
        if isinstance(sort, str):
            return sort
        if not _is_set(sort):
            raise NotStandard(f"the sort {sort}")
        if not _is_family(sort):
            return f"(Array {sort[1]} Bool)"
        name, element = _label(sort), self.sort(sort[1])
        if self.is_new(name):
            self.lines.append(f"(declare-sort {name} 0)")
            self.lines.append(f"(declare-fun member_{name} ({name} {element}) Bool)")
        return name

    def is_new(self, name: str) -> bool:
        new = name not in self.declared
        self.declared.add(name)
        return new

    def member(self, sort: Expression, whole: str, element: str) -> str:
        reading = f"member_{self.sort(sort)}" if _is_family(sort) else "select"
        return f"({reading} {whole} {element})"

    def axiom(self, variables: Mapping[str, str], fact: str, patterns: list[str]) -> None:
        bound = " ".join(f"({name} {sort})" for name, sort in variables.items())
        hints = " ".join(f":pattern ({pattern})" for pattern in patterns)
        self.lines.append(f"(assert (forall ({bound}) (! {fact} {hints})))")

    def operation(self, kind: str, sort: Expression, args: list[str]) -> str:
        """An operation that gives a set, which is defined by its members at its first use."""
        name, whole, element = f"{kind}_{_label(sort)}", self.sort(sort), self.sort(sort[1])
        if self.is_new(name):
            in_s, in_t = self.member(sort, "s", "e"), self.member(sort, "t", "e")
            parameters, meaning = {
                "empty": ({}, "false"),
                "union": ({"s": whole, "t": whole}, f"(or {in_s} {in_t})"),
                "intersection": ({"s": whole, "t": whole}, f"(and {in_s} {in_t})"),
                "complement": ({"s": whole}, f"(not {in_s})"),
                "insert": (
                    {"s": whole, "n": element},
                    f"(or {in_s} {self.equal(sort[1], 'e', 'n')})",
                ),
            }[kind]
            self.lines.append(f"(declare-fun {name} ({' '.join(parameters.values())}) {whole})")
            result = _applied(name, list(parameters))
            inside = self.member(sort, result, "e")
            patterns = [inside]
            patterns += [f"{result} {self.member(sort, p, 'e')}" for p in "st" if p in parameters]
            self.axiom({**parameters, "e": element}, f"(= {inside} {meaning})", patterns)
            if kind == "insert":
                self.axiom(parameters, self.member(sort, result, "n"), [result])
        return _applied(name, args)

    def equal(self, sort: Expression, left: str, right: str) -> str:
        """Sets of sets are compared by a predicate, so that each comparison is a trigger."""
        if not _is_family(sort):
            return f"(= {left} {right})"
        whole = self.sort(sort)
        name, witness = f"equal_{whole}", f"witness_{whole}"
        if self.is_new(name):
            self.lines.append(f"(declare-fun {name} ({whole} {whole}) Bool)")
            self.lines.append(f"(declare-fun {witness} ({whole} {whole}) {self.sort(sort[1])})")
            sides = " ".join(self.member(sort, side, f"({witness} s t)") for side in "st")
            fact = f"(and (= ({name} s t) (= s t)) (or (= s t) (distinct {sides})))"
            self.axiom({"s": whole, "t": whole}, fact, [f"({name} s t)"])
        return f"({name} {left} {right})"

    def term(self, term: Expression, bound: Mapping[str, Expression]) -> tuple[str, Expression]:
        """Its text, and its sort in the original."""
        match term:
            case str() if _NUMERAL.fullmatch(term):
                return term, "Real" if "." in term else "Int"
            case str() if term in bound or term in self.results:
                return term, bound.get(term) or self.results[term]
            case str():
                raise NotStandard(f"the symbol {term}")
            case ("forall" | "exists" as quantifier, variables, body):
                listed = " ".join(f"({name} {self.sort(sort)})" for name, sort in variables)
                inner = self.term(body, {**bound, **dict(variables)})[0]
                return f"({quantifier} ({listed}) {inner})", "Bool"
            case ("let", pairs, body):
                values = {name: self.term(value, bound) for name, value in pairs}
                listed = " ".join(f"({name} {text})" for name, (text, _) in values.items())
                inner, sort = self.term(body, {**bound, **{n: v[1] for n, v in values.items()}})
                return f"(let ({listed}) {inner})", sort
            case ("!", body, ":pattern", pattern):
                listed = " ".join(self.term(part, bound)[0] for part in pattern)
                return f"(! {self.term(body, bound)[0]} :pattern ({listed}))", "Bool"
            case (("as", "const", sort), "false"):
                return self.operation("empty", sort, []), sort
        args = [self.term(arg, bound) for arg in term[1:]]
        return self.application(term[0], [text for text, _ in args], [sort for _, sort in args])

    def application(
        self, head: Expression, args: list[str], sorts: list[Expression]
    ) -> tuple[str, Expression]:
        match head:
            case ("_", "map", op) if op in _POINTWISE and len(args) == (1 if op == "not" else 2):
                return self.operation(_POINTWISE[op], sorts[0], args), sorts[0]
            case "select":
                return self.member(sorts[0], *args), "Bool"
            case "store" if args[2] == "true":
                return self.operation("insert", sorts[0], args[:2]), sorts[0]
            case "=" if len(args) == 2:
                return self.equal(sorts[0], *args), "Bool"
            case "distinct" if len(args) == 2:
                return f"(not {self.equal(sorts[0], *args)})", "Bool"
            case "ite":
                sort = sorts[1]
            case _ if head in _LOGICAL:
                sort = "Bool"
            case _ if head in _ARITHMETIC:
                sort = sorts[0]
            case _ if head in _CONVERSIONS or head in self.results:
                sort = _CONVERSIONS.get(head) or self.results[head]
            case _:
                raise NotStandard(f"the operator {head}")
        return _applied(head, args), sort


def _label(sort: Expression) -> str:
    return sort if isinstance(sort, str) else f"Set{_label(sort[1])}"


def _applied(name: str, args: list[str]) -> str:
    return f"({name} {' '.join(args)})" if args else name
