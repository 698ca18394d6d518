"""How our objects show in a notebook. `reports.cells` typesets, and is imported only then."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from proofs.language.definitions import body_of, signature_of, typesetters
from proofs.language.latex import latex_definition, latex_lines
from proofs.language.source import source
from proofs.language.terms import Definition, Term, definitions_in

if TYPE_CHECKING:
    from reports.cells import Entry

Json = Mapping[str, Any]


def _entries(listed: Iterable[Definition]) -> list[Json]:
    return [
        {
            "name": each.name,
            "signature": signature_of(each),
            "body": source(body_of(each)),
            "meaning": each.meaning,
            "latex": latex_definition(each),
            "definitions": {},
        }
        for each in listed
    ]


def definitions(listed: Collection[Definition]) -> str:
    from reports import cells

    entries = _entries(listed)
    text = "\n".join(f"{each['signature']} := {each['body']}" for each in entries)
    return cells.definitions(text, entries)


typesetters.append(definitions)


def stated(text: str, statement: Term, **about: str) -> str:
    from reports import cells

    claim = cells.Stated(**about, statement=source(statement), latex=latex_lines(statement))
    return cells.stated(f"{text}\n  {claim.statement}", claim, _entries(definitions_in(statement)))


def entry(term: Term, label: str = "", lead: str = "") -> Entry:
    from reports.cells import Entry

    return Entry(source(term), latex_lines(term), label, lead)
