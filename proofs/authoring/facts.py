"""The things that a step can refer to. They are only names until the proof is run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Self

from proofs.language.errors import InputError
from proofs.language.terms import Definition, Term


@dataclass(frozen=True, eq=False)
class Fact:
    values: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)

    def at(self, **values: str) -> Self:
        """The same fact, with the given terms for some of its variables."""
        return replace(self, values=(*self.values, *((k, str(v)) for k, v in values.items())))


@dataclass(frozen=True, eq=False)
class Citation(Fact):
    """Another claim. The object is there if the author gave it, and not only its id."""

    id: str
    claim: Any = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class StepFact(Fact):
    """An earlier step. One written with `...` brings the steps that it continues."""

    labels: tuple[str, ...]
    # Labels repeat, in other proofs and after a step is taken back. This number does not.
    serial: int | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class Assumed(Fact):
    """Something that is in scope already, such as a hypothesis, picked out by its text."""

    term: Term
    text: str = field(compare=False)


@dataclass(frozen=True, eq=False)
class Hypothesis(Fact):
    """The induction hypothesis of a block."""

    label: str
    variable: str


@dataclass(frozen=True, eq=False)
class Axiom(Fact):
    """An axiom of the kernel. `at` gives each of its variables."""

    name: str


def as_fact(item: Any) -> Fact | Definition:
    """What an author passed to a tactic. Text is the id of a claim."""
    if isinstance(item, str):
        return Citation(item)
    found = item.at() if hasattr(item, "at") else item  # a claim, or a block
    if not isinstance(found, Fact | Definition):
        raise InputError(f"a tactic takes steps, claims, ids and definitions, not {item!r}")
    return found
