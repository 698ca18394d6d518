"""Proves in Coq that a formula implies its normal form.

The kernel multiplies out, drops what the known signs settle, and names each maximum by its
arguments. Here Coq is led through the same, so that it need believe none of it.
"""

from collections.abc import Iterable, Iterator

from proofs.exporting.coq.nodes import (
    OPERATIONS,
    Node,
    Normaliser,
    NotCovered,
    Test,
    dual,
    subnodes,
    substituted,
)
from proofs.exporting.coq.printing import sort_of, text
from proofs.exporting.coq.scope import UNROLL, Scope, by_lra, defining_lemma
from proofs.language import symbolic as sym
from proofs.language.symbolic import Junction, Number, Poly, Quantified, Truth

_AGAINST = (
    "repeat lazymatch goal with"
    " | |- Against (forall _ : R, _) _ => apply against_all; intro"
    " | |- Against (forall _ : Z, _) _ => apply against_all; intro"
    r" | |- Against (_ /\ _) _ => apply against_and"
    " | |- Against (_ -> _) _ => apply against_implies end; "
)
_OPPOSITES = {
    "all": "| |- Opposite (forall _ : R, _) _ => eapply opposite_all; intro"
    " | |- Opposite (forall _ : Z, _) _ => eapply opposite_all; intro",
    "and": r"| |- Opposite (_ /\ _) _ => eapply opposite_and",
    "any": "| |- Opposite (exists _, _) _ => eapply opposite_any; intro",
    "false": "| |- Opposite False _ => eapply opposite_false",
    "implies": "| |- Opposite (_ -> _) _ => eapply opposite_implies",
    "or": r"| |- Opposite (_ \/ _) _ => eapply opposite_or",
    "true": "| |- Opposite True _ => eapply opposite_true",
}


def opposite_tactic(*nodes: Node) -> str:
    """Proves `Opposite A B`, where A is one of the nodes and B its dual."""
    ops = sorted({part.op for node in nodes for part in subnodes(node)} & _OPPOSITES.keys())
    descent = f"repeat lazymatch goal with {' '.join(_OPPOSITES[op] for op in ops)} end; "
    return descent * bool(ops) + "apply opposite_comparison"


def deny(scope: Scope, goal: Node) -> tuple[str, Node]:
    """Turn the goal into False. Returns the hypothesis that it fails, and what that says."""
    rest, stack = [], [goal]
    while stack:  # along its quantifiers and hypotheses, this needs no excluded middle
        node = stack.pop()
        if node.op in ("all", "and", "implies"):
            stack += node.args[node.op == "implies" :]
        else:
            rest.append(node)
    descent = _AGAINST * (rest != [goal]) + f"apply against_opposite; {opposite_tactic(*rest)}"
    label = scope.script.fresh("F")
    scope.say(f"apply (by_refuting ({text(dual(goal))})); [{descent} | intro {label}]")
    return label, dual(goal)


def take_apart(scope: Scope, label: str, node: Node) -> list[str]:
    """The hypotheses on the parts of a conjunction, or in the cases of a disjunction."""
    labels = [scope.script.fresh("F") for _ in node.args]
    if node.op == "and":
        pattern = f"({' & '.join(labels)})"
    else:
        pattern = "".join(f"[{part} | " for part in labels[:-1]) + labels[-1]
        pattern += "]" * (len(labels) - 1)
    scope.say(f"pose proof {label} as {pattern}")
    return labels


def witnesses(scope: Scope, label: str, node: Node, atoms: Iterable[sym.Atom]) -> tuple[str, Node]:
    """Name what is said to exist. Returns the hypothesis on it, and what that says."""
    named = {v.data[0]: scope.bind(a, v.data[0]) for v, a in zip(node.data, atoms, strict=True)}
    inner = scope.script.fresh("F")
    scope.say(f"pose proof {label} as ({' & '.join(n.data[0] for n in named.values())} & {inner})")
    return inner, substituted(node.args[0], named)


def parts_of(truth: Truth, is_and: bool = True) -> tuple[Truth, ...]:
    return truth.parts if isinstance(truth, Junction) and truth.is_and == is_and else (truth,)


def _outermost(node: Node) -> Iterator[Node]:
    constant = node.op == "inv" and node.args[0].op == "number" and node.args[0].data
    if node.op in OPERATIONS and not constant:
        yield node
    else:
        for arg in node.args:
            yield from _outermost(arg)


class Transport:
    def __init__(self, source: Node, test: Test = sym.compare) -> None:
        bound = {v.data[1] for n in subnodes(source) if n.op in ("all", "any") for v in n.data}

        def outside(value: Number, signs: int) -> Truth:
            return (test if bound.isdisjoint(sym.unknowns_of(value)) else sym.compare)(value, signs)

        self.normal = Normaliser(outside)

    def entail(self, scope: Scope, label: str, source: Node, goal: Node) -> None:
        """Close the goal, which has the normal form of the source or follows from it by logic."""
        have, want = self.normal(source), self.normal(goal)
        if source.op == "false":
            scope.say(f"destruct {label}")
        elif source.op == goal.op == "compare" and text(source) == text(goal):
            scope.say(f"exact {label}")
        elif source.op == "implies":
            cases = Node("or", (dual(source.args[0]), source.args[1]))
            proof = f"refine (as_cases _ _ _ _ {label}); {opposite_tactic(source.args[0])}"
            stated = scope.state(text(cases), proof)
            self.entail(scope, stated, cases, goal)
        elif goal.op == "or" and (found := self._disjunct(have, goal)) is not None:
            scope.say("; ".join(["right"] * found + ["left"] * (found < len(goal.args) - 1)))
            self.entail(scope, label, source, goal.args[found])
        elif source.op == "or":
            for case, part in zip(take_apart(scope, label, source), source.args, strict=True):
                with scope.block() as inner:
                    self.entail(inner, case, part, goal)
        elif source.op == "and":
            self._conjunction(scope, label, source, goal)
        elif source.op in ("all", "any"):
            self._quantifier(scope, label, source, goal)
        elif source.op == "compare" and (have is False or have == want):
            self._comparison(scope, label, source, goal)
        else:
            raise NotCovered("the kernel expands it in another way than the export does")

    def _disjunct(self, have: Truth, goal: Node) -> int | None:
        return next((i for i, part in enumerate(goal.args) if self.normal(part) == have), None)

    def _conjunction(self, scope: Scope, label: str, source: Node, goal: Node) -> None:
        parts = list(zip(take_apart(scope, label, source), source.args, strict=True))
        whole = [part for part in parts if self.normal(part[1]) == self.normal(source)]
        if whole:
            self.entail(scope, *whole[0], goal)
            return
        givers = {fact: part for part in parts for fact in parts_of(self.normal(part[1]))}
        wanted = goal.args if goal.op == "and" else (goal,)
        if any(self.normal(part) not in givers for part in wanted):
            raise NotCovered("the kernel expands it in another way than the export does")
        for part in wanted[:-1]:
            scope.say("split")
            with scope.block() as inner:
                self.entail(inner, *givers[self.normal(part)], part)
        self.entail(scope, *givers[self.normal(wanted[-1])], wanted[-1])

    def _quantifier(self, scope: Scope, label: str, source: Node, goal: Node) -> None:
        """The normal form leaves out a variable that cancels, and the quantifier if all do."""
        atoms, body = [v.data[1] for v in source.data], self.normal(source.args[0])
        stays = not sym.unknowns_of(body).isdisjoint(atoms)
        if stays and not (isinstance(want := self.normal(goal), Quantified) and want.body == body):
            raise NotCovered("the kernel expands it in another way than the export does")
        kept = {v.data[1]: v.data[0] for v in goal.data} if stays else {}
        if source.op == "any":
            inner, source = witnesses(scope, label, source, atoms)
            if kept:
                scope.say(f"exists {', '.join(scope.names[atom].data[0] for atom in kept)}")
        else:
            named = {v.data[0]: scope.bind(v.data[1], v.data[0]) for v in source.data}
            if kept:
                scope.say(f"intros {' '.join(scope.names[atom].data[0] for atom in kept)}")
            for spare in (v for v in named.values() if v.data[1] not in kept):
                sort = sort_of(spare)
                scope.say(f"assert ({spare.data[0]} : {sort}) by exact 0%{sort}")
            inner = scope.pose(f"{label} {' '.join(v.data[0] for v in named.values())}")
            source = substituted(source.args[0], named)
        if kept:
            goal = substituted(goal.args[0], {old: scope.names[a] for a, old in kept.items()})
        self.entail(scope, inner, source, goal)

    def _comparison(self, scope: Scope, label: str, source: Node, goal: Node) -> None:
        absurd = self.normal(source) is False
        rewrite = self._rewriting(scope, [source] if absurd else [source, goal])
        grounds = scope.grounds(self.normal.difference(source)) if absurd else []
        scope.say(f"{'exfalso; ' * absurd}generalize {label}; {rewrite}{by_lra(grounds)}")

    def _rewriting(self, scope: Scope, within: Iterable[Node]) -> str:
        """Tactics that put the normal form of each operation in its place."""
        found = {text(part): part for node in within for part in _outermost(node)}
        # Longest first, or one that also occurs inside another would spoil that.
        labels = [self._equation(scope, found[key]) for key in sorted(found, key=len, reverse=True)]
        return "".join(f"rewrite <- {label}; " for label in labels)

    def _equation(self, scope: Scope, node: Node) -> str:
        """A hypothesis: the normal form of an operation equals the operation."""
        equation = f"{text(scope.number(self.normal(node)))} = {text(node)}"
        if equation in scope.equations:
            return scope.equations[equation]
        self._rewriting(scope, node.args)  # out here, where later equations can use them too
        label = scope.equations[equation] = scope.state(equation)
        with scope.block() as inner:
            atom = self._alike(node)
            if atom is not None:
                inner.say(f"refine (eq_trans {inner.meanings[atom][0]} _)")
                self._arguments(inner, node)
            elif node.op in ("inv", "sqrt"):
                inner.say(f"apply {node.op}_value")
                inner.say(self._rewriting(inner, node.args) + by_lra())
            else:
                self._piecewise(inner, node)
        return label

    def _alike(self, node: Node) -> sym.Atom | None:
        """The kernel's atom, if that is the same operation on the same arguments."""
        value, args = self.normal(node), [self.normal(arg) for arg in node.args]
        if node.op not in ("max", "inv", "sqrt") or not isinstance(value, Poly):
            return None
        atom = min(value.atoms)
        same = node.op != "max" or (atom.kind == "max" and list(atom.args) == args)
        return atom if same and value == sym.lift(atom) else None

    def _arguments(self, scope: Scope, node: Node) -> None:
        for count, arg in enumerate(node.args, 1):
            if count < len(node.args):
                scope.say("apply (f_equal2 Rmax)")
            elif node.op != "max":
                scope.say(f"apply (f_equal {'Rinv' if node.op == 'inv' else 'sqrt'})")
            with scope.block() as inner:
                inner.say(self._rewriting(inner, [arg]) + by_lra())

    def _piecewise(self, scope: Scope, node: Node) -> None:
        """Both sides have the defining property of the operation."""
        value = self.normal(node)
        if node.op == "if":
            choices = [self.normal(branch) for branch in node.args[1:]]
            compared = [self.normal.difference(n) for n in _comparisons(node.args[0])]
        else:
            choices, compared = self.normal.candidates(node), []
            value = -value if node.op == "min" else value

            def noting(difference: Number, signs: int) -> Truth:
                if (answer := self.normal.test(difference, signs)) is True:
                    compared.append(difference)
                return answer

            sym.maximum(choices, noting)
        grounds = [label for difference in compared for label in scope.grounds(difference)]
        if value not in choices:
            grounds.append(scope.specification(min(value.atoms)))
        unroll = f"{UNROLL}; " * (node.op in ("max", "min"))
        rewrite = self._rewriting(scope, node.args)
        scope.say(f"apply (proj2 ({defining_lemma(node)} _)); {unroll}{rewrite}{by_lra(grounds)}")


def _comparisons(condition: Node) -> list[Node]:
    if condition.op == "compare":
        return [condition]
    return [found for part in condition.args for found in _comparisons(part)]
