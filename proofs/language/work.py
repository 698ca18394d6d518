"""A meter of counted work, so that a budget gives the same result on a busy machine.

A unit is about a microsecond. No charge depends on what a cache holds. The meter can only stop a
search, so no verdict rests on it.
"""

import math
from dataclasses import dataclass


class Exhausted(BaseException):
    """The budget is used up. It is no `Exception`, so that no tactic takes it for a dead end."""


@dataclass
class _Meter:
    spent: float = 0
    limit: float = math.inf

    @property
    def left(self) -> float:
        return self.limit - self.spent

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise Exhausted


METER = _Meter()
