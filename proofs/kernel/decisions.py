"""Certificates for the closed formulas that an evaluation meets, and intervals leave open.

A decision is `[name, truth, steps]`, where the steps refute that the formula has the other truth
value. The name only serves to find it. With null for the steps, the formula is left to z3.
"""

import hashlib
from functools import cache
from typing import Any

from proofs.kernel.refutation import refute
from proofs.kernel.refutation_facts import Branch
from proofs.language.errors import Unknown
from proofs.language.symbolic import Truth, negate
from proofs.language.trust import Decide, by_z3


def name_of(formula: Truth) -> str:
    return hashlib.sha256(repr(formula).encode()).hexdigest()[:12]


def replaying(decisions: Any) -> Decide:
    """Where there are no decisions, not even an empty list, z3 makes them all."""
    if decisions is None:
        return by_z3
    named = {name: (bool(truth), steps) for name, truth, steps in decisions}

    @cache
    def decide(formula: Truth) -> bool:
        if (name := name_of(formula)) not in named:
            raise Unknown("a comparison has no certificate")
        truth, steps = named[name]
        if steps is None:
            return by_z3(formula)
        refute(Branch.of(negate(formula) if truth else formula), steps, [], f"{name}.")
        return truth

    return decide
