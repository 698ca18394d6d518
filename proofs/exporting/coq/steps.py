"""The rules that add a fact from others, with no case and no sum."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofs.exporting.coq.context import Context, Fact
from proofs.exporting.coq.nodes import Node, NotCovered, Test, number, subnodes, substituted
from proofs.exporting.coq.printing import argument, text
from proofs.exporting.coq.scope import Scope, by_lra
from proofs.language import symbolic as sym
from proofs.language.symbolic import GE, GT, LE, Atom, Compare, Number, Poly, Truth


class _Replacement(NamedTuple):
    """Two hypotheses, atom = stand-in and stand-in = value. One value may hold another's atom."""

    to_stand_in: str
    to_value: str
    value: Node


def unsettled(value: Number, signs: int) -> Truth:
    """A comparison that stays a fact even where it is one of irrational constants."""
    return Compare(value, signs) if isinstance(value, Poly) else sym.compare(value, signs)


def characterise(context: Context, atom: Atom) -> None:
    scope, truth = context.scope, sym.characterisation(atom)
    label = scope.specification(atom)
    context.spent.add(atom)
    if atom.kind == "max":
        m, args = scope.names[atom], scope.meanings[atom][1].args
        above = Node("and", tuple(Node("compare", (arg, m), (LE, -1)) for arg in args))
        reached = Node("or", tuple(Node("compare", (m, arg), (LE, 1)) for arg in args))
        context.normalise(label, Node("and", (above, reached)), truth, unsettled)
        return
    constant = atom.kind != "ite" and not atom.unknowns
    context.conclude(truth, [label, *(scope.grounds(atom.args[0]) if constant else ())])


def same_sign(scope: Scope, positive: Fact, value: Number) -> str:
    """A hypothesis: the value has the same sign as its product with what is positive."""
    return scope.pose(f"same_sign {positive.label} {argument(scope.number(value))}")


def cancel(context: Context, fact: Fact, factor: Number, quotient: Truth) -> None:
    """The fact is a positive factor times a polynomial, which then has the same sign."""
    grounds = [fact.label, *context.scope.bounds(factor)]
    if isinstance(quotient, Compare) and isinstance(factor, Poly):
        grounds = [fact.label, same_sign(context.scope, context.signed(factor, GT), quotient.poly)]
    context.conclude(quotient, grounds)


def integer_gap(context: Context, unknown: Atom, level: int) -> None:
    """An integer is at most the level, or at least the next."""
    scope, x = context.scope, sym.lift(unknown)
    label = scope.pose(f"integer_gap {scope.names[unknown].data[0]} {argument(number(level))}")
    context.conclude(
        sym.either(sym.compare(x - level, LE), sym.compare(x - level - 1, GE)), [label]
    )


def instantiate(context: Context, fact: Fact, values: Sequence[Number], truth: Truth) -> None:
    if any(variable.data[1].kind == "integer" for variable in fact.node.data):
        raise NotCovered("the certificate chooses an integer")
    if truth is not True:
        chosen = [context.scope.number(value) for value in values]
        label = context.scope.pose(f"{fact.label} {' '.join(map(argument, chosen))}")
        names = (variable.data[0] for variable in fact.node.data)
        source = substituted(fact.node.args[0], dict(zip(names, chosen, strict=True)))
        source = _written_out(context.scope, label, source, sym.Rewriter({}, context.test))
        context.normalise(label, source, truth, context.test)


def rewrite(
    context: Context,
    indices: Sequence[int],
    values: Mapping[Atom, Number],
    grounds: Sequence[str],
    test: Test,
) -> None:
    """Add facts again, with values for atoms. Each equals its atom, by the grounds."""
    scope, rewriter = context.scope, sym.Rewriter(values, test)
    truth = rewriter.formula(sym.both(*(context.facts[index].truth for index in indices)))
    if truth is True:
        return
    context.state_goal()
    facts = [context.facts[index] for index in indices]
    proof = "".join(f"conj {fact.label} (" for fact in facts[:-1]) + facts[-1].label
    label = scope.pose(proof + ")" * (len(facts) - 1))
    source = Node("and", tuple(fact.node for fact in facts)) if facts[1:] else facts[0].node
    source = _written_out(scope, label, source, rewriter)
    used = {}
    for atom in _named(scope, source):
        if atom in values and values[atom] != sym.lift(atom):
            value, own = scope.number(values[atom]), scope.names[atom]
            stand_in, meaning = scope.abbreviate(value, sym.unknown(""))
            equation = scope.state(f"{text(own)} = {text(stand_in)}", by_lra([meaning, *grounds]))
            used[own.data[0]] = _Replacement(equation, meaning, value)
    if used:
        equations = [r.to_stand_in for r in used.values()] + [r.to_value for r in used.values()]
        scope.say(f"rewrite {', '.join(equations)} in {label}")
        source = substituted(source, {name: r.value for name, r in used.items()})
    context.normalise(label, source, truth, test)


def _written_out(scope: Scope, label: str, source: Node, rewriter: sym.Rewriter) -> Node:
    """Replace each abbreviation that is about to change by its meaning."""
    while changing := [
        atom
        for atom in _named(scope, source)
        if atom.args and atom not in rewriter.values
        if rewriter.number(sym.lift(atom)) != sym.lift(atom)
    ]:
        equation, meaning = scope.meanings[changing[0]]
        scope.say(f"rewrite {equation} in {label}")
        source = substituted(source, {scope.names[changing[0]].data[0]: meaning})
    return source


def _named(scope: Scope, node: Node) -> list[Atom]:
    """The atoms that occur in a node by their names in this scope."""
    found = dict(part.data for part in subnodes(node) if part.op == "name")
    return [a for name, a in found.items() if a in scope.names and scope.names[a].data[0] == name]
