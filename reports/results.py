"""The part of results.json that a report shows, checked for its shape as it is read."""

from __future__ import annotations

import dataclasses
import functools
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

FORMAT = 1
Verdict = Literal["proved", "certified", "tested", "refuted", "undecided", "cited"]
Instance = dict[str, Any]  # a value is text, or a table of values


class ResultsError(ValueError):
    """The results cannot be shown. The message names the place and is fit to print."""


@dataclass(frozen=True)
class Paper:
    title: str
    authors: str = ""
    reference: str = ""


@dataclass(frozen=True)
class Definition:
    name: str
    signature: str = ""
    body: str = ""
    meaning: str = ""
    latex: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    label: str
    status: Literal["proved", "gap"]
    kind: str = "have"
    name: str = ""
    statement: str = ""
    latex: list[str] = field(default_factory=list)
    why: str = ""
    method: str = ""
    steps: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    z3: int = 0
    message: str = ""
    counterexample: Instance | None = None


@dataclass(frozen=True)
class Check:
    method: str
    sizes: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    z3: int = 0


@dataclass(frozen=True)
class Search:
    seed: int
    instances: int
    met_hypotheses: int
    undecided: int = 0
    budget: str = ""
    exhaustive: bool = False
    found_by: str = ""
    reason: str = ""
    convex_programs: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Side:
    statement: str
    value: str
    latex: str = ""


@dataclass(frozen=True)
class Failure:
    kind: str = "false"
    reason: str = ""
    sides: list[Side] = field(default_factory=list)


@dataclass(frozen=True)
class Series:
    name: str
    style: Literal["line", "points", "area"]
    points: list[list[str]]


@dataclass(frozen=True)
class Figure:
    title: str
    series: list[Series]
    caption: str = ""
    x: str = ""
    y: str = ""
    log_y: bool = False
    simulation: bool = False
    labels: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    verdict: Verdict
    expected: Literal[Verdict, "vacuous"]
    kind: str = "claim"
    target: str = ""  # what to give to `verify`, if not the id: a user's lemma file
    title: str = ""
    source: str = ""
    paper: int | None = None
    position: int | None = None  # in the paper
    beyond: bool = False
    helper: bool | None = None  # unknown, if its paper lists no main results
    corrected_by: str = ""
    says: str = ""
    differs: str = ""
    latex: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    reason: str = ""
    assuming: list[str] = field(default_factory=list)
    vacuous: bool = False
    vacuous_parts: list[int] = field(default_factory=list)
    unmet: list[int] = field(default_factory=list)  # the parts of which no instance was found
    sizes: dict[str, list[int]] = field(default_factory=dict)
    uses: list[str] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    gaps: int = 0
    proof: list[Step] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    z3: int = 0
    search: Search | None = None
    witness: Instance | None = None
    counterexample: Instance | None = None
    failure: Failure | None = None
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True)
class Results:
    claims: list[Claim]
    complete: bool
    depth: str
    seed: int
    versions: dict[str, str] = field(default_factory=dict)
    papers: list[Paper] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)


def read(data: Mapping[str, Any]) -> Results:
    """Keys that are not known here are passed over, so that the format can grow."""
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise ResultsError(f"these are not results of format {FORMAT}")
    results: Results = shaped(data, Results, "results")
    seen = set()
    for index, claim in enumerate(results.claims):
        if claim.id in seen:
            raise ResultsError(f"results.claims[{index}] repeats the id {claim.id!a}")
        if claim.paper is not None and claim.paper not in range(len(results.papers)):
            raise ResultsError(f"results.claims[{index}].paper is not among the papers")
        seen.add(claim.id)
    return results


def shaped(value: Any, kind: Any, place: str) -> Any:
    """JSON as an instance of a dataclass, or of whatever other type `kind` is."""
    try:
        return _reader(kind)(value)
    except _Misfit as error:
        raise ResultsError(f"{place}{error}") from None


class _Misfit(Exception):
    """What is wrong with a value. Each reader that it passes on the way out prepends its place."""


_Reader = Callable[[Any], Any]
_KINDS = {str: "text", int: "an integer", bool: "true or false", list: "a list", dict: "an object"}


def _checked(value: Any, shape: type) -> Any:
    if not isinstance(value, (list, tuple) if shape is list else shape):
        raise _Misfit(f" must be {_KINDS[shape]}")
    return value


def _inside(read: _Reader, value: Any, key: object, place: str = "[{!a}]") -> Any:
    try:
        return read(value)
    except _Misfit as error:
        raise _Misfit(place.format(key) + str(error)) from None


@functools.cache
def _reader(kind: Any) -> _Reader:
    """Types are looked into once, and not for each of the many values."""
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if origin is Literal:
        return functools.partial(_choice, args)
    if kind is Any:
        return _table
    if dataclasses.is_dataclass(kind):
        hints, missing = typing.get_type_hints(kind), dataclasses.MISSING
        fields = [
            (f.name, _reader(hints[f.name]), f.default is f.default_factory is missing)
            for f in dataclasses.fields(kind)
        ]
        return functools.partial(_record, kind, fields)
    if origin is None:
        return lambda value: value if type(value) is kind else _checked(value, kind)
    read = _reader(args[1] if origin is dict else args[0])
    if origin is list:
        return lambda value: [_inside(read, v, i) for i, v in enumerate(_checked(value, list))]
    if origin is dict:
        return lambda value: {str(k): _inside(read, v, k) for k, v in _checked(value, dict).items()}
    return lambda value: None if value is None else read(value)


def _choice(choices: tuple[str, ...], value: Any) -> Any:
    if value not in choices:
        raise _Misfit(f" must be one of {', '.join(choices)}")
    return value


def _table(value: Any, depth: int = 0) -> Any:
    if not isinstance(value, dict):
        return _checked(value, str)
    if depth > 18:
        raise _Misfit(" nests too deeply")
    read = functools.partial(_table, depth=depth + 1)
    return {str(key): _inside(read, item, key) for key, item in value.items()}


def _record(kind: Any, fields: list[tuple[str, _Reader, bool]], value: Any) -> Any:
    given, found = {}, _checked(value, dict)
    for name, read, required in fields:
        if found.get(name) is not None:
            given[name] = _inside(read, found[name], name, ".{}")
        elif required:
            raise _Misfit(f" lacks {name!a}")
    return kind(**given)
