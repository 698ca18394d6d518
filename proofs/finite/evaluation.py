"""Statements whose variables all range over finite sets: expanding them is the whole check."""

from proofs.certifying.draft import Draft
from proofs.certifying.errors import NotCertified
from proofs.certifying.tableau import close_apart
from proofs.kernel.refutation_facts import atoms_in


def by_enumeration(draft: Draft) -> None:
    facts = draft.branch.facts
    if any(atom.unknowns for atom in atoms_in(*facts)):
        raise NotCertified("a variable ranges over an infinite domain, which cannot be enumerated")
    # Intervals cannot show that two irrational constants are equal.
    if not close_apart(draft, range(len(facts))):
        raise NotCertified("a comparison of irrational constants is false or undecided")
