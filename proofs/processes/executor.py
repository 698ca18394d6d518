"""What the runner needs from whatever runs its tasks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

# A task is called with a function through which it can send notes before it returns.
Task = Callable[[Callable[[Any], None]], Any]


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int
    cpu: float = 0  # seconds that the process itself may compute, if not 0


OUT_OF_CPU = "passed its limit on CPU time"


@dataclass(frozen=True)
class Note:
    key: str
    value: Any


@dataclass(frozen=True)
class Finished:
    key: str
    value: Any
    seconds: float


@dataclass(frozen=True)
class Stopped:
    """The task raised an error, crashed or passed a limit."""

    key: str
    cause: str
    seconds: float


Event = Note | Finished | Stopped


class Executor(Protocol):
    def has_room(self) -> bool:
        """Whether a task may be submitted now."""

    def submit(self, key: str, task: Task, limits: Limits) -> None:
        """Start a task. Its last event is exactly one `Finished` or `Stopped`."""

    def poll(self) -> list[Event]:
        """What has happened since the last call. It waits a moment at most."""

    def close(self) -> None:
        """End every task that is still running."""


class Watcher(Protocol):
    """Follows a run."""

    def working(self, key: str, stage: str) -> None: ...

    def finished(self, key: str, verdict: str, seconds: float) -> None: ...

    def skipped(self, key: str) -> None:
        """It needs no work."""

    def wants_to_stop(self) -> bool:
        """Asked several times a second."""
