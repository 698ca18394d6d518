"""Statements and definitions as saved text, and back."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from proofs.explanation import describe_failure
from proofs.language.definitions import body_of, read_definition, signature_of
from proofs.language.errors import InputError
from proofs.language.latex import latex_definition
from proofs.language.parser import parse_statement
from proofs.language.source import source
from proofs.language.terms import Definition, Term, remembered, subterms


@remembered
def _calls(term: Term) -> list[Definition]:
    return list(dict.fromkeys(part.data for part in subterms(term) if part.op == "call"))


def _called(terms: Iterable[Term]) -> dict[str, Definition]:
    """The definitions that the terms name. Of two with one name, the first."""
    found: dict[str, Definition] = {}
    for definition in (each for term in terms for each in _calls(term)):
        found.setdefault(definition.name, definition)
    return found


def _parsed(text: str, scope: Mapping[str, Definition]) -> Term:
    """A watch describes the same claims after each save, and parsing is most of that."""
    return _parsed_once(text, tuple(scope.items()), tuple(map(id, scope.values())))


@lru_cache(maxsize=4096)
def _parsed_once(text: str, scope: tuple[tuple[str, Definition], ...], _identities: object) -> Term:
    return parse_statement(text, dict(scope))


def _names(term: Term) -> list[str]:
    own = [term.hint] if term.op == "lambda" else []
    return own + [name for arg in term.args for name in _names(arg)]


def statement_text(statement: Term, written: str) -> str:
    """Text that parses to the very statement, with the names that sizes and instances refer to.

    The author's own is the easier to read, but may call a definition by another name.
    """
    for text in (" ".join(written.split()), source(statement)):
        with suppress(InputError):
            again = _parsed(text, _called([statement]))
            if again == statement and _names(again) == _names(statement):
                return text
    raise InputError("the statement cannot be saved as text that reads back the same")


def saved_failure(
    statement: Term, written: str, certificate: Mapping[str, Any]
) -> dict[str, Any] | None:
    """Of the statement as it will be saved, so that `recheck` can demand the same characters."""
    if certificate["counterexample"] is None:
        return None
    table = DefinitionTable()
    saved = table.as_read(statement_text(statement, written), table.keys_for(statement))
    return describe_failure(saved, certificate["counterexample"])


def read_saved(entry: Mapping[str, Any], earlier: Mapping[str, Definition]) -> Definition:
    return read_definition(entry["signature"], entry["body"], scope_of(entry, earlier))


def scope_of(entry: Mapping[str, Any], by_key: Mapping[str, Definition]) -> dict[str, Definition]:
    """The definitions that a saved claim or definition names."""
    for name, key in entry["definitions"].items():
        if key not in by_key or by_key[key].name != name:
            raise InputError(f"the definition of {name} is missing, or cannot be read")
    return {name: by_key[key] for name, key in entry["definitions"].items()}


class DefinitionTable:
    """The `definitions` of results.json. Two papers may give one name two meanings."""

    def __init__(self) -> None:
        self.entries: dict[str, dict[str, Any]] = {}
        self._keys: dict[Definition, str] = {}
        self._as_read: dict[str, Definition] = {}

    def keys_for(self, *terms: Term) -> dict[str, str]:
        called = _called(terms)
        for definition in (each for term in terms for each in _calls(term)):
            if definition != called[definition.name]:
                raise InputError(f"two definitions are called {definition.name}: rename one")
        return {name: self._key(definition) for name, definition in called.items()}

    def scope(self, keys: Mapping[str, str]) -> dict[str, Definition]:
        """Definitions as `recheck` will get them."""
        return scope_of({"definitions": keys}, self._as_read)

    def as_read(self, text: str, keys: Mapping[str, str]) -> Term:
        """A statement as `recheck` will get it."""
        return _parsed(text, self.scope(keys))

    def _key(self, definition: Definition) -> str:
        if definition in self._keys:
            return self._keys[definition]
        entry: dict[str, Any] = {
            "name": definition.name,
            "signature": signature_of(definition),
            "body": source(body_of(definition)),
            "meaning": definition.meaning,
            "definitions": self.keys_for(definition.value),
        }
        again = None
        with suppress(InputError):
            again = read_saved(entry, self._as_read)
        if again is None or again != definition:
            raise InputError(
                f"the definition of {definition.name} cannot be saved as text "
                "that reads back the same"
            )
        key, count = definition.name, 1
        while key in self.entries:
            count += 1
            key = f"{definition.name}-{count}"
        self.entries[key] = {**entry, "latex": latex_definition(again)}
        self._keys[definition], self._as_read[key] = key, again
        return key
