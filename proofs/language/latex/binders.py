"""The notation of quantifiers, sums, extrema, set-builders and anonymous functions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from proofs.language.abbreviations import Word
from proofs.language.latex.boxes import (
    LAST_RESORT,
    SPACE,
    WIDE,
    Box,
    atom,
    bracketed,
    deeper,
    fenced,
    listed,
    row,
    spread,
    words,
)
from proofs.language.latex.names import Names
from proofs.language.latex.notation import (
    Formula,
    Level,
    between,
    called,
    named,
    operator,
    sign,
)
from proofs.language.source import is_filtered
from proofs.language.terms import Term, shift


class Printer(Protocol):
    """Typesets the parts of a binder."""

    names: Names

    def box(self, term: Term, level: Level = ...) -> Box: ...
    def formula(self, term: Term) -> Formula: ...
    def conjunction(self, conjuncts: Sequence[Term]) -> Formula: ...
    def last_of(self, span: Term) -> Box: ...
    def arrow(self, functions: Term) -> Box: ...


_QUANTIFIERS = {"all": r"\forall", "any": r"\exists"}
_MAX_LIMIT = 18.0  # em; anything wider is not put under a ∑


def typeset(printer: Printer, term: Term) -> Formula:
    if term.op == "lambda":
        return _function(printer, term)
    if term.op == "filter":
        return _set_builder(printer, term)
    return _quantified(printer, term) if term.op in _QUANTIFIERS else _big_operator(printer, term)


def _ranging(printer: Printer, domain: Term, colon: bool = False) -> tuple[str, Box]:
    """The sign and the set that follow a variable: `∈ D`, `⊆ T` or `: D → E`."""
    if domain.op == "subsets":
        return r"\subseteq", printer.box(domain.args[0], Level.SUM)
    if colon and domain.op == "functions":
        return r"\colon", printer.arrow(domain)
    return r"\in", printer.box(domain, Level.SUM)


def _guards(op: str, body: Term) -> tuple[list[Term], Term]:
    """The conditions on the variable of a quantifier or a sum, and what they guard."""
    found = []
    while (
        (op, body.op) == ("all", "implies")
        or (
            (op, body.op) == ("any", "and")
            and body.args[1].op in _QUANTIFIERS
            and not body.args[2:]
        )
        or is_filtered(op, body)
    ):
        found.append(body.args[0])
        body = body.args[1]
    return found, body


def _quantified(printer: Printer, term: Term) -> Formula:
    names, prefix, depth = printer.names, [], 0
    while term.op in _QUANTIFIERS:
        op, domain = term.op, term.args[0]
        relation, over = _ranging(printer, domain, colon=True)
        variables: list[Box] = []
        while term.op == op and term.args[0] == shift(domain, len(variables)):
            variables.append(names.enter(term.args[1]).box)
            term = term.args[1].args[0]
        depth += len(variables)
        item = row(sign(_QUANTIFIERS[op], 0.56), between(deeper(listed(variables)), relation, over))
        hypotheses, term = _guards(op, term)
        if hypotheses:
            condition = printer.conjunction(hypotheses).at(Level.CONNECTIVE).box
            item = spread([item, row(words("with"), Box((WIDE,)), condition)], WIDE)
        ending = atom(",", 0.45) if term.op in _QUANTIFIERS else atom(r"\,\colon", 0.9)
        prefix.append(row(item, ending))
    body = printer.box(term)
    names.leave(depth)
    return Formula(spread([spread(prefix, WIDE, indent=False), body], WIDE), Level.QUANTIFIER)


def _unfiltered(domain: Term) -> tuple[Term, list[Term]]:
    """A domain without its filters, and their conditions. These all speak of index 0."""
    conditions: list[Term] = []
    while domain.op == "filter":
        conditions.insert(0, domain.args[1].args[0])
        domain = domain.args[0]
    return domain, conditions


def _set_builder(printer: Printer, term: Term) -> Formula:
    domain, conditions = _unfiltered(term)
    relation, over = _ranging(printer, domain)
    binding = between(printer.names.enter(term.args[1]).box, relation, over)
    condition = printer.conjunction(conditions).box
    printer.names.leave()
    inside = spread([row(binding, atom(r" \;:\;", 1.4)), condition])
    return Formula(fenced(r"\{", inside, r"\}"))


def _big_operator(printer: Printer, term: Term) -> Formula:
    op, (domain, conditions) = term.op, _unfiltered(term.args[0])
    guards, inner = _guards(op, term.args[1].args[0])
    if op in ("sum", "prod") and domain.op == "range":
        relation, over, last = "=", printer.box(domain.args[0]), printer.last_of(domain)
    else:
        (relation, over), last = _ranging(printer, domain), None
    binding = between(printer.names.enter(term.args[1]).box, relation, over)
    tests = [printer.box(test, Level.CONNECTIVE) for test in conditions + guards]
    body = printer.formula(inner)
    printer.names.leave()
    head = operator(op, [binding, *tests], last)
    if head.width <= _MAX_LIMIT and head.storeys <= 4 and len(tests) <= 4:
        body = body.operand(Level.PRODUCT)
        trailing = "sum" if op == "sum" and body.trailing != "other" else "other"
        return Formula(row(head, LAST_RESORT, body.box), Level.FACTOR, trailing)
    if last:
        binding = listed([binding, atom(r"\ldots", 1.3), last])
    parts = [body.box, row(words("for "), binding), *(row(words("if "), test) for test in tests)]
    return Formula(row(atom(f"\\{op}", 1.9, head.height), bracketed(spread(parts, SPACE))))


def _function(printer: Printer, term: Term) -> Formula:
    binders, body = [], term
    while body.op == "lambda":
        binders.append(body)
        body = body.args[0]
    count, names = len(binders), printer.names
    variables = [names.enter(binder).box for binder in binders]
    given, rest = body.args[:-count], body.args[-count:]
    if (
        body.op == "call"
        and not isinstance(body.data, Word)
        and [arg.data[0] if arg.op == "bound" else -1 for arg in rest] == [*range(count)][::-1]
        and all(index >= count for arg in given for index, _ in arg.loose)
    ):
        # A definition with its last arguments left open: each of them shows as a dot.
        slots = [*map(printer.box, given), *[atom(r"{\cdot}", 0.4)] * count]
        found = called(names.of(body).box, slots) if given else named(names.of(body))
    else:
        left = bracketed(listed(variables)) if count > 1 else variables[0]
        mapping = spread([left, row(sign(r"\mapsto", 1.56), printer.box(body))])
        found = Formula(mapping, Level.QUANTIFIER)
    names.leave(count)
    return found
