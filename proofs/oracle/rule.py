"""The one inference that takes z3's word. Tactics use it freely, and `certifying` replaces it."""

from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem, rule
from proofs.language.terms import Term, beta, make
from proofs.oracle import solver, translation


def query(goal: Term, engine: str, *premises: Theorem) -> str:
    if engine not in ("smt", "triggers", "nlsat"):
        raise Rejected(f"z3 has no engine {engine}")
    formulas = [*(premise.conclusion for premise in premises), make("not", beta(goal))]
    return translation.script(formulas, arithmetic_only=engine == "nlsat")


@rule
def smt(goal: Term, engine: str, effort: int, *premises: Theorem) -> Term:
    """A formula whose negation, together with the premises, z3 finds unsatisfiable."""
    if not solver.unsatisfiable(query(goal, engine, *premises), engine, effort):
        raise Rejected(f"z3 does not confirm {goal}")
    return goal
