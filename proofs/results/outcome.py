"""What verifying one claim gives."""

from dataclasses import dataclass, field

from proofs.kernel.verdict import Standing
from proofs.results.judged import Json


@dataclass
class Outcome:
    certificate: Json
    standing: Standing
    reasons: list[str] = field(default_factory=list)  # evidence that was asked for and is missing
    search: Json | None = None
    failure: Json | None = None  # the comparison that the counterexample breaks
    failed_steps: dict[str, Json] = field(default_factory=dict)  # message and counterexample
    unmet: list[int] = field(default_factory=list)  # the parts of which no instance was found
    figures: list[Json] = field(default_factory=list)
    reused: list[str] = field(default_factory=list)  # the stages that an earlier run gathered
    gathered: list[str] = field(default_factory=list)  # the others
    kept: list[str] = field(default_factory=list)  # the steps that an edit left as they were
    seconds: float = 0.0
