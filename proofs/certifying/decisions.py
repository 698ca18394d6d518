"""Has z3 make an evaluation's decisions, and finds the certificates that the kernel replays."""

from typing import Any

from proofs.kernel import rules
from proofs.kernel.decisions import name_of
from proofs.kernel.rules import Theorem
from proofs.language.errors import Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.symbolic import Truth, negate
from proofs.language.trust import by_z3


class Recorder:
    """An evaluator's `decide`. Unless it is `trusting`, it decides only what it can certify."""

    def __init__(self, trusting: bool) -> None:
        self._trusting = trusting
        self._made: dict[Truth, list[Any]] = {}

    @property
    def decisions(self) -> list[list[Any]]:
        return list(self._made.values())

    def __call__(self, formula: Truth) -> bool:
        from proofs.certifying.tableau import refutation  # late: most evaluations ask nothing

        if formula not in self._made:
            truth = by_z3(formula)
            steps = refutation(negate(formula) if truth else formula)
            if steps is None and not self._trusting:
                raise Unknown("a comparison has no certificate")
            self._made[formula] = [name_of(formula), truth, steps]
        return bool(self._made[formula][1])


def computed(theorem: Theorem) -> Theorem:
    """A theorem by `compute`, with the decisions that it had left to z3."""
    formula, recorder = theorem.inputs[0], Recorder(trusting=True)
    Evaluator(decide=recorder).value(formula)
    return rules.compute(formula, *recorder.decisions) if recorder.decisions else theorem
