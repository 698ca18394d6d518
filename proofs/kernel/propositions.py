"""Propositional logic: formulas as clauses, and refutations by unit propagation.

Each subformula gets a number, in the order in which it is met, and its negation the negative. A
refutation lists clauses. Each must follow from those before it by propagation alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from proofs.language.sorts import BOOL
from proofs.language.terms import TRUE, Term, make


class Clauses:
    """They tie the number of a formula to those of its parts. Each starts with that number."""

    def __init__(self) -> None:
        self.numbers: dict[Term, int] = {}
        self.clauses: list[list[int]] = []

    def literal(self, formula: Term) -> int:
        op, args = formula.op, formula.args
        if op in ("not", "false", "ne"):
            return -self.literal(args[0] if op == "not" else make("eq", *args) if args else TRUE)
        if formula in self.numbers:
            return self.numbers[formula]
        n = self.numbers[formula] = len(self.numbers) + 1
        if op in ("true", "and"):
            self._conjunction(n, [self.literal(arg) for arg in args])
        elif op == "or":
            self._conjunction(-n, [-self.literal(arg) for arg in args])
        elif op == "implies":
            self._conjunction(-n, [self.literal(args[0]), -self.literal(args[1])])
        elif op == "ite":
            self._choice(n, *map(self.literal, args))
        elif op == "eq" and args[0].sort == BOOL:
            left, right = map(self.literal, args)
            self._choice(n, left, right, -right)
        return n

    def _conjunction(self, n: int, parts: list[int]) -> None:
        self.clauses += [[-n, part] for part in parts] + [[n, *(-part for part in parts)]]

    def _choice(self, n: int, test: int, yes: int, no: int) -> None:
        self.clauses += [[-n, -test, yes], [-n, test, no], [n, -test, -yes], [n, test, -no]]


def refute(formulas: Sequence[Term], refutation: Any) -> None:
    """Raises ValueError unless the refutation shows that the formulas cannot all be true."""
    encoded = Clauses()
    units = [encoded.literal(formula) for formula in formulas]
    containing: dict[int, list[set[int]]] = defaultdict(list)

    def add(clause: Iterable[int]) -> None:
        for literal in (distinct := set(clause)):
            containing[literal].append(distinct)
        units.extend(distinct if len(distinct) == 1 else ())

    def follows(clause: list[int]) -> bool:
        queue, false = [*units, *(-literal for literal in clause)], set[int]()
        for literal in queue:
            if literal in false:
                return True
            if -literal not in false:
                false.add(-literal)
                for other in containing[-literal]:
                    if len(left := other - false) <= 1:
                        queue += left or [-literal]
        return False

    for clause in encoded.clauses:
        add(clause)
    for clause in [*refutation, []]:
        if not (all(type(literal) is int and literal for literal in clause) and follows(clause)):
            raise ValueError(f"the clause {clause} does not follow by propagation")
        add(clause)
