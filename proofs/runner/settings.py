"""What a run is asked to do."""

from dataclasses import dataclass

from proofs.processes.executor import Limits

# For one claim. They are far above what the library needs, so that a busy machine stays within.
DEFAULT_LIMITS = {
    "quick": Limits(seconds=180, megabytes=2048),
    "standard": Limits(seconds=900, megabytes=4096),
    "deep": Limits(seconds=7200, megabytes=8192),
}


@dataclass(frozen=True)
class Settings:
    depth: str
    seed: int
    limits: Limits


def limits_for(depth: str, seconds: float | None, megabytes: int | None) -> Limits:
    default = DEFAULT_LIMITS[depth]
    return Limits(seconds or default.seconds, megabytes or default.megabytes)
