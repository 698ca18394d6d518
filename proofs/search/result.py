"""What a search has found, and how far it looked."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class SearchResult:
    """The kernel has confirmed both instances. The counts are of distinct instances."""

    seed: int
    budget: str
    counterexample: dict[str, Any] | None
    witness: dict[str, Any] | None
    instances: int
    met_hypotheses: int
    undecided: int
    exhaustive: bool
    found_by: str | None
    reason: str
    convex_programs: dict[str, int]
    met: list[int]  # the clauses of which some instance met the hypotheses

    def record(self) -> dict[str, Any]:
        keys = "seed budget instances met_hypotheses undecided exhaustive found_by reason"
        return {
            "format": 1,
            **{key: getattr(self, key) for key in keys.split()},
            "convex_programs": self.convex_programs,
        }
