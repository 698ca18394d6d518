"""Counterexample search, derived from a statement alone. docs/search.md describes it."""

from collections.abc import Mapping, Sequence

from proofs.explanation import explain
from proofs.language.terms import Term
from proofs.search.budget import Budget
from proofs.search.result import SearchResult

__all__ = ["Budget", "SearchResult", "explain", "search"]


def search(
    statement: Term, *, seed: int, budget: Budget, sizes: Mapping[str, Sequence[int]] | None = None
) -> SearchResult:
    """Look for a smallest counterexample. `sizes` names values that are known to be affordable."""
    from proofs.search.run import run_stages  # late: a run from the cache searches nothing

    return run_stages(statement, seed, budget, sizes or {})
