"""Runs a few tasks side by side, each in a fork: z3 and sympy cannot always be interrupted."""

import time
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing

from proofs.processes.executor import Event, Limits, Note, Task
from proofs.processes.local import LocalExecutor


def events(
    tasks: Mapping[str, Task],
    limits: Limits,
    shared: Iterable[object] = (),
    deadline: Callable[[], float] | None = None,
) -> Generator[Event, None, None]:
    """What the tasks send and return, until all have ended or `time.monotonic` is at the deadline.

    The `shared` objects come back as themselves, and not as copies. Closing this ends the tasks.
    """
    running = set(tasks)
    with closing(LocalExecutor(len(tasks), shared)) as executor:
        for key, task in tasks.items():
            executor.submit(key, task, limits)
        while running and not (deadline and time.monotonic() >= deadline()):
            for event in executor.poll():
                running -= set() if isinstance(event, Note) else {event.key}
                yield event
