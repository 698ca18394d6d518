"""Named definitions, collected so that statements can use them."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

import proofs.language.names  # noqa: F401 (so that an unknown name gets advice)
from proofs.language.errors import InputError
from proofs.language.parser import YIELDING, Scope, parameters, parse
from proofs.language.terms import (
    Definition,
    Term,
    abstract,
    instantiate,
    name_of,
    subterms,
    variable,
)

# For notebooks. `proofs.display` adds itself here, and the trusted class knows of neither.
typesetters: list[Callable[[list[Definition]], str | None]] = [lambda _: None]
Definition._repr_html_ = lambda self: typesetters[-1]([self])  # type: ignore[attr-defined]


def read_definition(signature: str, body: str, scope: Scope, meaning: str = "") -> Definition:
    name, variables = parameters(signature)
    value = parse(body, {**scope, **{name_of(var): var for var in variables}})
    for var in reversed(variables):
        value = abstract(var, value)
    return _definition(name, len(variables), value, meaning, id(value))


@lru_cache(maxsize=4096)
def _definition(name: str, arity: int, value: Term, meaning: str, _identity: int) -> Definition:
    """A file that is read again gets the same objects, and so all that is remembered of them."""
    return Definition(name, arity, value, meaning)


def signature_of(definition: Definition) -> str:
    listed = ", ".join(f"{binder.hint}: {binder.data}" for binder in definition.binders)
    return f"{definition.name}({listed})" if listed else definition.name


def body_of(definition: Definition) -> Term:
    """Its body, in variables with the names of its parameters."""
    body = definition.value
    for binder in definition.binders:
        body = instantiate(body, variable(binder.hint, binder.data))
    return body


def _words_in(term: Term) -> set[str]:
    """Those of the language that a definition could hide."""
    marks = ((part.op, part.hint.split(":")[0] * (":" in part.hint)) for part in subterms(term))
    return {name for pair in marks for name in pair} & YIELDING


class Definitions(Mapping[str, Definition]):
    """The notation of a paper. It starts with the definitions of any others that it is given."""

    def __init__(self, *others: Mapping[str, Definition]) -> None:
        self._by_name: dict[str, Definition] = {}
        self._words: set[str] = set()
        for other in others:
            for definition in other.values():
                self._add(definition)

    def define(self, signature: str, body: str, meaning: str = "") -> Definition:
        """Add a definition such as `define("g(t: real)", "t / (2 - t)")`."""
        try:
            return self._add(read_definition(signature, body, self, meaning))
        except InputError as error:
            raise InputError(f"in the definition of {signature!r}: {error}") from None

    def _add(self, definition: Definition) -> Definition:
        words = self._words | _words_in(definition.value)
        if both := words & {*self._by_name, definition.name}:  # a reader could not tell them apart
            raise InputError(f"{min(both)} is defined here, and also used with its usual meaning")
        self._words = words
        if self._by_name.setdefault(definition.name, definition) != definition:
            raise InputError(f"{definition.name} already has another definition")
        return definition

    def __getitem__(self, name: str) -> Definition:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return f"Definitions({', '.join(self)})"

    def _repr_html_(self) -> str | None:
        return typesetters[-1](list(self.values()))
