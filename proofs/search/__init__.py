"""Counterexample search, derived from a statement alone. docs/search.md describes it."""

from proofs.explanation import explain
from proofs.search.budget import Budget
from proofs.search.run import SearchResult, search

__all__ = ["Budget", "SearchResult", "explain", "search"]
