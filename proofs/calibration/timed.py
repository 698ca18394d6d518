"""Work under a time limit. It runs in a fork, because z3 and sympy cannot always be interrupted."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, TypeVar

from proofs.language.errors import InputError
from proofs.losses.evidence import Evidence
from proofs.processes.executor import Finished, Limits, Note
from proofs.processes.limited import events
from proofs.results.findings import Findings
from proofs.results.judged import Json

_Result = TypeVar("_Result")
MEGABYTES = 4096


class _Built(Findings):
    """Findings whose results are built already. Their claims hold tactics, which cannot be sent."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(findings.seed)
        self.outcomes, self._results = dict(findings.outcomes), findings.results()

    def results(self) -> Json:
        return self._results


def sendable(evidence: Evidence) -> Evidence:
    copy = Evidence()
    copy.findings, copy.complete = _Built(evidence.findings), evidence.complete
    copy.checked, copy.unchecked = list(evidence.checked), list(evidence.unchecked)
    return copy


def last_within(
    seconds: float, work: Callable[[], Iterable[_Result]]
) -> tuple[_Result | None, str | None]:
    """The last result that the work yields in time, and why it stopped if it did not finish.

    Once there is a result, the work on a better one gets a third of the limit at most.
    """
    if not 0 < seconds <= 10**7:
        raise InputError("the time limit must be above 0 and up to 10000000 seconds")

    def task(send: Callable[[Any], None]) -> str | None:
        try:
            for result in work():
                send(result)
        except InputError as error:
            return str(error)
        return None

    last, deadline, limits = None, [math.inf], Limits(seconds, MEGABYTES)
    with closing(events({"calibrate": task}, limits, deadline=lambda: deadline[-1])) as running:
        for event in running:
            if isinstance(event, Note):
                last = event.value
                deadline.append(time.monotonic() + seconds / 3)
            elif not isinstance(event, Finished):
                return last, event.cause
            elif event.value is not None:
                raise InputError(event.value)
            else:
                return last, None
    return last, f"passed its share of the time limit of {seconds:g} s"
