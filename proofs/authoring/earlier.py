"""A step as it came out in an earlier attempt, fitted into a new one without any search."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from proofs.kernel.errors import Rejected
from proofs.kernel.rules import RULES, Theorem
from proofs.tactics.decide.narrative import in_order, premises


class Earlier(NamedTuple):
    theorem: Theorem | None  # None for a gap
    complaint: str = ""
    used: Mapping[str, Theorem] = {}  # the steps that it rested on, under their labels of today
    instances: Sequence[list[Any]] = ()

    def resting_on(self, proved: Mapping[str, Theorem]) -> Theorem | None:
        """The same inferences from the new proofs of the steps that it uses, if they still fit."""
        assert self.theorem is not None
        new = {old: proved[label] for label, old in self.used.items()}
        try:
            for old in in_order(self.theorem, set(new)):
                if any(new.get(premise, premise) is not premise for premise in premises(old)):
                    inputs = (new.get(x, x) if isinstance(x, Theorem) else x for x in old.inputs)
                    new[old] = RULES[old.rule](*inputs)
        except Rejected:
            return None
        return new.get(self.theorem, self.theorem)
