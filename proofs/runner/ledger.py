"""Where the stages of one claim get their evidence: handed over, cached, or gathered afresh.

None of it is trusted. The kernel replays all of it in the process that gives the verdict.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from proofs.authoring.claims import Claim
from proofs.authoring.earlier import Earlier
from proofs.language.terms import Term
from proofs.runner.cache import Cache
from proofs.runner.keys import key_of
from proofs.runner.memory import Memory


class Sources(NamedTuple):
    cache: Cache | None = None
    given: Mapping[str, Any] = {}  # by stage, from another machine
    gather: bool = True  # whether this process may search and prove
    share: bool = False  # whether to send each piece as a note
    memory: Memory | None = None


class Piece(NamedTuple):
    """The evidence of one stage, as JSON."""

    stage: str
    value: Any


class Discard:
    """The pieces that were sent so far did not hold up."""


class Missing(Exception):
    """The evidence of a stage is not at hand, and this process is not to gather it."""


class Ledger:
    def __init__(self, sources: Sources, send: Callable[[Any], None], reuse: bool = True) -> None:
        """Unless `reuse`, the cache is written and not read."""
        self._sources, self._send, self._reuse = sources, send, reuse
        self.reused: list[str] = []  # the stages that an earlier run gathered
        self.gathered: list[str] = []  # the others
        self.kept: list[str] = []  # the steps that came from the memory
        if not reuse:
            send(Discard())

    @property
    def has_reused(self) -> bool:
        return bool(self.reused or self.kept)

    def earlier_steps(self, claim: Claim, statements: Mapping[str, Term]) -> dict[str, Earlier]:
        memory = self._sources.memory
        steps = memory.steps(claim, statements) if memory and self._reuse else {}
        self.kept = list(steps)
        return steps

    def get(
        self,
        stage: str,
        inputs: tuple[Any, ...],
        gather: Callable[[], Any],
        lasting: Callable[[Any], bool] = bool,
    ) -> Any:
        """`inputs` is all that the value depends on. It is cached only if it is `lasting`."""
        cache, given = self._sources.cache, self._sources.given
        key = key_of(*inputs) if cache else None
        if cache and key and self._reuse:
            entry = cache.get(key)
            if entry and entry.value is not None:
                (self.reused if entry.is_earlier else self.gathered).append(stage)
                return self._shared(stage, entry.value)
        if stage in given:
            value = given[stage]
        elif self._sources.gather:
            self._send(stage)
            # The kernel sees what will be saved, and nothing that only lives in this process.
            value = json.loads(json.dumps(gather()))
        else:
            raise Missing(stage)
        self.gathered.append(stage)
        if cache and key and lasting(value):
            cache.put(key, value)
        return self._shared(stage, value)

    def _shared(self, stage: str, value: Any) -> Any:
        if self._sources.share:
            self._send(Piece(stage, value))
        return value
