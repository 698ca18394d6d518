"""A place in a Coq proof: the names and signs that are known there, and the text so far."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from flint import fmpq

from proofs.exporting.coq import nodes
from proofs.exporting.coq.nodes import Node, Shaper, TooLarge
from proofs.exporting.coq.printing import argument, decision, text
from proofs.kernel.refutation_facts import atoms_in
from proofs.language import intervals
from proofs.language import symbolic as sym
from proofs.language.symbolic import GT, LT, Atom, Compare, Number, Poly

MAX_CHARACTERS = 300_000  # of one theorem, which Coq then checks in well under a minute
UNROLL = "cbv [nested for_each for_some]"


class Script:
    """`refute` shows that a comparison of constants is false, such as sqrt(2) <= 1."""

    def __init__(self, refute: Callable[[Scope, str, Compare], None], characters: int) -> None:
        self.lines: list[str] = []
        self.refute = refute
        self._serial = itertools.count(1)
        self._characters = characters  # it starts with those of the statement

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self._serial)}"

    def write(self, line: str) -> None:
        self._characters += len(line)
        if self._characters > MAX_CHARACTERS:
            raise TooLarge(f"with its proof it would have more than {MAX_CHARACTERS:,} characters")
        self.lines.append(line)


def by_lra(hypotheses: Iterable[str] = ()) -> str:
    """lra reads every hypothesis that it can see."""
    kept = " ".join(dict.fromkeys(hypotheses))
    return f"clear - {kept}; lra" if kept else "clear; lra"


def listed(args: Iterable[Node]) -> str:
    """The first, and a list of the rest."""
    first, *rest = args
    return f"{argument(first)} [{'; '.join(map(text, rest))}]"


def _form(poly: Poly) -> Poly:
    """The same for polynomials that differ by scale and offset."""
    lead = fmpq(poly.terms[max(poly.terms)])
    return Poly({m: c / lead for m, c in poly.terms.items() if m})


class Scope:
    def __init__(self, script: Script) -> None:
        self.script, self.depth = script, 1
        self.names: dict[Atom, Node] = {}
        self.meanings: dict[Atom, tuple[str, Node]] = {}  # the hypothesis name = node, and the node
        self.equations: dict[str, str] = {}  # the hypotheses on operations, by what they say
        self._signs: dict[Poly, tuple[str, ...]] = {}  # the hypotheses on each form
        self._constants: dict[Poly, str] = {}

    @property
    def shaper(self) -> Shaper:
        return Shaper(self.names, self.script.fresh)

    def say(self, tactic: str) -> None:
        self.script.write(f"{'  ' * min(self.depth, 20)}{tactic}.")

    @contextmanager
    def block(self) -> Iterator[Scope]:
        """The proof of the next goal. What is named in it is forgotten afterwards."""
        inner, lines = copy(self), self.script.lines
        inner.depth += 1
        inner.names, inner.meanings = dict(self.names), dict(self.meanings)
        inner._signs, inner._constants = dict(self._signs), dict(self._constants)
        inner.equations = dict(self.equations)
        start = len(lines)
        yield inner
        margin = "  " * min(self.depth, 20)
        lines[start] = f"{margin}{{ {lines[start].lstrip()}"
        lines[-1] += " }"

    def state(self, formula: str, tactic: str | None = None) -> str:
        """The name of a new hypothesis. Without a tactic, its proof is the next goal."""
        label = self.script.fresh("F")
        self.say(f"assert ({label} : {formula})" + (f" by ({tactic})" if tactic else ""))
        return label

    def pose(self, proof: str) -> str:
        label = self.script.fresh("F")
        self.say(f"pose proof ({proof}) as {label}")
        return label

    def abbreviate(self, node: Node, atom: Atom) -> tuple[Node, str]:
        """A new variable, and the hypothesis that it equals the node."""
        variable, label = self.script.fresh("m'"), self.script.fresh("D")
        self.say(f"apply (name_it {argument(node)}); intros {variable} {label}")
        self.equations[f"{variable} = {text(node)}"] = label
        return nodes.name(variable, atom), label

    def bind(self, atom: Atom, stem: str) -> Node:
        """Give an unknown a new name. Operations on an earlier unknown of its name are others."""
        for table in (self.names, self.meanings):
            for other in [other for other in table if atom in other.unknowns]:
                del table[other]
        self.names[atom] = nodes.name(self.script.fresh(stem.partition("'")[0] + "'"), atom)
        return self.names[atom]

    def name_atoms(self, value: object) -> None:
        """Abbreviate each operation in a number or a formula, unless it has a bound variable."""
        for atom in atoms_in(value):
            bound = not atom.unknowns <= self.names.keys()
            if atom not in self.names and atom.args and not bound:
                for arg in atom.args:
                    self.name_atoms(arg)
                meaning = self.shaper.operation(atom)
                self.names[atom], label = self.abbreviate(meaning, atom)
                self.meanings[atom] = label, meaning

    def number(self, value: Number) -> Node:
        self.name_atoms(value)
        return self.shaper.number(value)

    def formula(self, truth: sym.Truth) -> Node:
        self.name_atoms(truth)
        return self.shaper.formula(truth)

    def specification(self, atom: Atom) -> str:
        """A hypothesis with the defining property of an operation."""
        self.name_atoms(sym.lift(atom))
        label, meaning = self.meanings[atom]
        if meaning.op in ("inv", "sqrt"):
            return self.pose(f"{meaning.op}_spec _ _ {label}")
        found = self.pose(f"proj1 ({defining_lemma(meaning)} _) {label}")
        if meaning.op == "max":
            self.say(f"{UNROLL} in {found}")
        return found

    def learn(self, label: str, fact: Compare) -> None:
        form = _form(fact.poly)
        self._signs[form] = (*self._signs.get(form, ()), label)

    def bounds(self, value: Number) -> list[str]:
        """The hypotheses that compare a multiple of the value with a number."""
        return list(self._signs.get(_form(value), ())) if isinstance(value, Poly) else []

    def grounds(self, value: Number) -> list[str]:
        """The hypotheses from which lra gets all that the kernel knows of the sign of a value."""
        found = self.bounds(value)
        if not isinstance(value, Poly) or value.unknowns or not (sign := intervals.sign(value)):
            return found
        if value not in self._constants:  # the kernel has this from ball arithmetic
            fact = Compare(value, GT if sign > 0 else LT)
            label = self.state(text(self.formula(fact)))
            with self.block() as inner:
                denial = inner.script.fresh("F")
                inner.say(f"apply Rnot_le_lt; intro {denial}")
                self.script.refute(inner, denial, Compare(value, sym.ANY ^ fact.signs))
            self._constants[value] = label
        return [*found, self._constants[value]]


def defining_lemma(node: Node) -> str:
    """For max, min, abs and if: what it takes for a number m to equal the node. It awaits m."""
    if node.op == "if":
        return f"if_spec {decision(node.args[0])} {' '.join(map(argument, node.args[1:]))}"
    return f"{node.op}_spec {argument(node.args[0]) if node.op == 'abs' else listed(node.args)}"
