"""Writes theorems as the JSON that `kernel.derivation` replays, with certificates for z3's word."""

from typing import Any

from proofs.certifying.decisions import computed
from proofs.kernel.rules import Theorem
from proofs.language.terms import Definition, Term


class Writer:
    def __init__(self) -> None:
        self.terms: list[list[Any]] = []
        self.inferences: list[list[Any]] = []
        self._rows: dict[Term | Definition, int] = {}
        self._lines: dict[Theorem, int] = {}
        self._written: dict[str, int] = {}
        self._certified: dict[Theorem, Theorem] = {}

    def term(self, item: Term | Definition) -> int:
        if (index := self._rows.get(item)) is None:
            if isinstance(item, Definition):
                row = ["definition", [item.name, item.arity], self.term(item.value)]
            else:
                row = [item.op, self._data(item), *map(self.term, item.args)]
            index = self._rows[item] = len(self.terms)
            self.terms.append(row)
        return index

    def _data(self, term: Term) -> Any:
        if term.op in ("var", "bound"):
            return [term.data[0], str(term.sort)]
        if term.op == "lambda":
            return [term.hint, str(term.data)]
        return (
            self.term(term.data) if term.op == "call" else term.data is not None and str(term.data)
        )

    def theorem(self, result: Theorem, label: str) -> None:
        """Write the inferences that lead to a theorem and are not yet written."""
        stack = [result := self._replaced(result)]
        while stack:
            inputs = [self._replaced(x) if isinstance(x, Theorem) else x for x in stack[-1].inputs]
            waiting = [x for x in inputs if isinstance(x, Theorem) and x not in self._lines]
            if waiting:
                stack.extend(reversed(waiting))
            elif (top := stack.pop()) not in self._lines:
                row = [top.rule, label, *map(self._input, inputs)]
                key, line = repr([top.rule, *row[2:]]), len(self.inferences)
                # A step ends in an inference of its own, by which `recheck` finds its theorem.
                self._lines[top] = line if top is result else self._written.setdefault(key, line)
                self.inferences += [row] * (self._lines[top] == line)

    def _replaced(self, theorem: Theorem) -> Theorem:
        if theorem.rule == "compute":
            return self._certified.get(theorem) or self._certified.setdefault(
                theorem, computed(theorem)
            )
        if theorem.rule != "smt":
            return theorem
        if theorem not in self._certified:
            from proofs.certifying import derivations  # late: a run from the cache needs none

            goal, engine, effort, *premises = theorem.inputs
            self._certified[theorem] = (
                derivations.derived(goal, premises, engine, effort) or theorem
            )
        return self._certified[theorem]

    def _input(self, item: Any) -> Any:
        if isinstance(item, Theorem):
            return {"line": self._lines[item]}
        return {"term": self.term(item)} if isinstance(item, Term | Definition) else item
