"""Digests of all that a piece of evidence depends on: terms, outlines, tactics and code."""

import dataclasses
import dis
import functools
import hashlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from proofs.authoring.claims import Claim
from proofs.authoring.facts import Hypothesis, StepFact
from proofs.authoring.outline import Proof, Step
from proofs.language.terms import Definition, Term, remembered
from proofs.packages import FRAMEWORK, ROOT, is_installed
from proofs.results.build import versions

_PLAIN = (type(None), type(...), bool, int, float, str, bytes, Fraction, range)


class _Opaque(Exception):
    """An object whose changes would go unnoticed."""


_UNSEEN = (_Opaque, RecursionError, ValueError)  # Python refuses to print a very long integer


def _hashed(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


@functools.cache
def code_version() -> str:
    """Changes with any source file of the framework, and with the version of any solver."""
    paths = sorted(path for package in FRAMEWORK for path in (ROOT / package).rglob("*.py"))
    sources = [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]
    tools = versions() | {"proofs": "", "python": "{}.{}".format(*sys.version_info)}
    return _hashed(sources, tools)


def key_of(*inputs: Any) -> str | None:
    """None if an input cannot be seen into, in which case nothing may be cached under it."""
    try:
        return _hashed(code_version(), _Walk().digest(inputs))
    except _UNSEEN:
        return None


def step_keys(proof: Proof, statement: Term, statements: Mapping[str, Term]) -> dict[str, str]:
    """By label, a key of all that the tactic of a step is given.

    An earlier step counts by what it says, so its proof and its label may change.
    """
    keys, says = dict[str, str](), dict[str, object]()

    def add(step: Step, around: object) -> None:
        claims = [statements[id] for id in step.claims]
        with suppress(*_UNSEEN):
            keys[step.label] = _Walk(says).digest(
                (around, step.formula, step.scope, step.tactic, claims)
            )

    def walk(block: Proof, *outside: object) -> str:
        around = _Walk().digest((outside, block.measure))
        for step in block.steps:
            says[step.label] = step.kind, step.formula
            if step.block:
                walk(step.block, around, step.formula)
            elif step.tactic:
                add(step, around)
            if step.kind == "obtain":
                around = _Walk().digest((around, step.formula))
        return around

    last = walk(proof, statement)
    if proof.definedness:
        add(proof.definedness, ("defined", last))
    else:
        keys["defined"] = _hashed("defined", _term(statement))
    return keys


@remembered
def _term(term: Term) -> str:
    """Unlike a statement's hash, it covers the names, which instances and sizes refer to."""
    data = (term.data.name, _term(term.data.value)) if term.op == "call" else term.data
    return _hashed(term.op, term.hint, data, *map(_term, term.args))


def _names(code: CodeType) -> Iterator[str]:
    """The names in an author's code. It must not import another of the authors' files."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME" and not is_installed(instruction.argval):
            raise _Opaque
    yield from code.co_names
    for constant in code.co_consts:
        yield from _names(constant) if isinstance(constant, CodeType) else ()


class _Walk:
    def __init__(self, says: Mapping[str, object] | None = None) -> None:
        self._says = says  # what stands for the label of a step
        self._functions: dict[FunctionType, int] = {}  # they may refer to one another

    def digest(self, item: Any) -> str:
        if isinstance(item, Term):
            return _term(item)
        if isinstance(item, Definition):
            return item.name + _term(item.value)
        if type(item) in _PLAIN:
            return repr(item)
        return _hashed(type(item).__name__, *map(self.digest, self._parts(item)))

    def _parts(self, item: Any) -> list[Any]:
        if isinstance(item, Claim):
            return [item.id, item.statement, item.definitions]
        if self._says is not None:
            if isinstance(item, Proof):
                return [item.at()]
            if isinstance(item, StepFact):
                return [item.values, [self._says[label] for label in item.labels]]
            if isinstance(item, Hypothesis):
                return [item.values, item.label and item.label.count(".")]
        if isinstance(item, Proof):  # without the prose and the line numbers
            return [item.label, item.measure, *item.walk()]
        if isinstance(item, Step):
            # The parameters of a `let` have serial numbers. Later steps have it in their scopes.
            formula = None if item.kind == "let" else item.formula
            measure = item.block and item.block.measure
            return [item.label, item.kind, item.name, formula, item.scope, item.tactic, measure]
        if isinstance(item, FunctionType):
            return self._function(item)
        if isinstance(item, CodeType):
            return [item.co_code, item.co_consts, item.co_names, item.co_exceptiontable]
        if isinstance(item, ModuleType) and is_installed(item.__name__):
            return [item.__name__]
        if isinstance(item, type | BuiltinFunctionType) and is_installed(item.__module__ or ""):
            return [item.__module__, item.__qualname__]
        if not is_installed(type(item).__module__):
            raise _Opaque
        if isinstance(item, functools.partial):
            return [item.func, item.args, item.keywords]
        if isinstance(item, Mapping):
            return [part for pair in item.items() for part in pair]
        if isinstance(item, list | tuple):
            return list(item)
        if isinstance(item, set | frozenset):
            return sorted(map(self.digest, item))
        if dataclasses.is_dataclass(item) and not isinstance(item, type):
            return [getattr(item, f.name) for f in dataclasses.fields(item) if f.compare]
        if hasattr(item, "cache_info"):
            return [item.__wrapped__]
        raise _Opaque

    def _function(self, function: FunctionType) -> list[Any]:
        if function in self._functions:
            return [self._functions[function]]
        self._functions[function] = len(self._functions)
        module, name = function.__module__ or "", function.__qualname__
        if getattr(sys.modules.get(module), name, None) is function and is_installed(module):
            return [module, name]  # whatever a decorator has put into its closure
        code, scope = function.__code__, function.__globals__
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        parts = [code, cells, function.__defaults__, function.__kwdefaults__]
        if is_installed(scope.get("__name__", "")):
            return [scope["__name__"], function.__qualname__, *parts]
        return [*parts, {name: scope[name] for name in _names(code) if name in scope}]
