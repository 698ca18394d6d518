"""Statements with their derivations, as files that build on each other."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from proofs.evaluating.closed import derivation
from proofs.exporting.coq.derivations import prelude
from proofs.exporting.coq.derivations.code import Piece
from proofs.exporting.coq.derivations.evidence import Denial, Proof, Use
from proofs.exporting.coq.derivations.inferences import Replay
from proofs.exporting.coq.derivations.operators import mixes_tuples
from proofs.exporting.coq.derivations.statements import RESERVED, Printer, identifier
from proofs.exporting.coq.derivations.translation import Translation
from proofs.exporting.coq.nodes import NotCovered
from proofs.exporting.coq.printing import comment
from proofs.language.errors import Unknown
from proofs.language.sorts import Sort
from proofs.language.terms import (
    TRUE,
    Definition,
    Term,
    at_sorts,
    beta,
    definitions_in,
    sort_variables,
)

SUPPORT = (*prelude.texts(), "Definitions.v", "Cited.v")  # the files that state no claim
_TAKEN = {name.lower() for name in RESERVED}  # some file systems do not tell the cases apart
_ENDINGS = "", "_defined", "_refuted", "_undefined"
_HALVES = "defined'", "true'"


class Stated(NamedTuple):
    module: str
    name: str
    statement: Term
    cites: frozenset[str]  # the names of the axioms that it rests on


class Written(NamedTuple):
    module: str
    text: str
    theorem: str
    defined: str | None = None  # the theorem that the statement is defined, if it could fail to be
    cites: frozenset[str] = frozenset()


def stem(id: str) -> str:
    plain = re.sub(r"[^a-z0-9]", "_", id.lower())[:200]
    return plain if plain[0].isalpha() else f"claim_{plain}"


class Library:
    def __init__(self) -> None:
        self.checked: set[str] = set()  # the claims that only finite checks establish
        self._stated: dict[str, Stated] = {}
        self._is_used = False
        self._definitions: dict[Definition, str] = {}
        self._paragraphs: list[str] = []
        self._cited: list[str] = []
        self._names: set[str] = set()

    def name_for(self, wanted: str) -> str:
        """One that no file, theorem or definition has."""
        while wanted in _TAKEN or self._names & {wanted + ending for ending in _ENDINGS}:
            wanted += "_"
        self._names |= {wanted + ending for ending in _ENDINGS}
        return wanted

    def _name_of(self, definition: Definition) -> str:
        if definition not in self._definitions:
            printer = self._printer(definition.value)
            self._definitions[definition] = name = identifier(definition.name, self._names)
            try:
                text = printer.definition(definition)
            except NotCovered:
                del self._definitions[definition]
                raise
            self._names.add(name)
            meaning = f"{comment(definition.meaning)}\n" * bool(definition.meaning)
            self._paragraphs.append(meaning + text)
        return self._definitions[definition]

    def _printer(self, term: Term) -> Printer:
        return Printer(self._name_of, {self._name_of(used) for used in definitions_in(term)})

    def _readable(self, formula: Term) -> str:
        if mixes_tuples(formula, {}):
            raise NotCovered("it may look for a tuple among those on another domain")
        text = self._printer(formula).statement(formula)
        names = ((used.name, self._name_of(used)) for used in definitions_in(formula))
        if renamed := [f"{name} is {ours}" for name, ours in names if name != ours]:
            text = f"{comment('Here ' + ', '.join(renamed))}\n{text}"
        return "  " + text.replace("\n", "\n  ")

    def cite(self, id: str, heading: str, statement: Term) -> None:
        text, name = self._readable(beta(statement)), self.name_for(stem(id))
        self._cited.append(f"{comment(heading)}\nAxiom {name} :\n{text}.")
        self._stated[id] = Stated("Cited", name, beta(statement), frozenset([name]))

    def prove(self, id: str, heading: str, statement: Term, proof: Proof) -> Written:
        statement, script = beta(statement), Translation(self._name_of)
        claims = dict(self._assumed(script, use) for use in proof.uses)
        used = [self._stated[use.id] for use in proof.uses if use.id in self._stated]
        parts = proof.result.conclusion.args
        texts = [self._readable(formula) for formula in (parts[0], statement)]
        both = Replay(script, claims).proof(proof.result)
        halves = {
            half: script.closed(script.conjunct(parts, index, both), parts[index])
            for index, half in enumerate(_HALVES)
        }
        name = self.name_for(stem(id))
        defined = None if parts[0] == TRUE else f"{name}_defined"
        theorems = [
            f"Theorem {title} :\n{text}.\nProof. exact {half}. Qed."
            for title, text, half in zip((defined, name), texts, _HALVES, strict=True)
            if title
        ]
        text = self._module(heading, used, script.written(halves), theorems)
        cites = frozenset[str]().union(*(each.cites for each in used))
        self._stated[id] = Stated(name, name, statement, cites)
        return Written(name, text, name, defined, cites)

    def refute(self, id: str, heading: str, denial: Denial) -> Written:
        script, text = Translation(self._name_of), self._readable(denial.formula).lstrip()
        proof = script.closed(Replay(script, {}).proof(denial.result), denial.result.conclusion)
        name, sorts = self.name_for(stem(id)), " int_sort" * len(sort_variables(denial.formula))
        title = f"{name}_{'undefined' if denial.undefined else 'refuted'}"
        theorem = (
            f"Theorem {title} : ~ (\n  {text}).\n"
            f"Proof. exact (fun claim' => false' (claim'{sorts})). Qed."
        )
        definitions = script.written({"false'": proof})
        return Written(name, self._module(heading, [], definitions, [theorem]), title)

    def _assumed(self, script: Translation, use: Use) -> tuple[Term, Piece]:
        """A hypothesis of a derivation, and its proof."""
        formula = at_sorts(use.formula, use.sorts) if use.sorts else use.formula
        if (claim := self._stated.get(use.id)) is not None:
            general = sorted(sort_variables(claim.statement))
            sorts = (script.sort(use.sorts.get(name, Sort(name))) for name in general)
            return formula, script.apply(f"{claim.module}.{claim.name}", *sorts)
        if use.id in self.checked:  # its own theorems are about reals alone, so derive it anew
            with suppress(Unknown):
                return formula, Replay(script, {}).proof(derivation(formula))
        raise NotCovered(f"it rests on {use.id}, which has no theorem of this kind")

    def _module(self, heading: str, used: list[Stated], proofs: str, theorems: list[str]) -> str:
        self._is_used = True
        modules = dict.fromkeys(["Definitions", *(each.module for each in used)])
        parts = [
            comment(f"{heading}\n\nThe theorem is at the end of this file."),
            f"Require Import Rules.\nRequire {' '.join(modules)}.",
            proofs,
            "Import Definitions.",
            *theorems,
        ]
        return "\n\n".join(parts) + "\n"

    def support(self) -> dict[str, str]:
        """The files that the theorems need."""
        order = [f"Strategy {-i} [{name}]." for i, name in enumerate(self._definitions.values(), 2)]
        hints = "\n".join([comment("Coq is to unfold each before those that it uses."), *order])
        definitions = [*self._paragraphs, *[hints] * bool(order)]
        written = {
            "Definitions.v": _file("What the authors defined.", "Model Erf", definitions),
            "Cited.v": _file("Facts from their sources.", "Model Erf Definitions", self._cited),
        }
        return prelude.texts() | written if self._is_used else {}


def _file(heading: str, imports: str, paragraphs: Iterable[str]) -> str:
    return "\n\n".join([comment(heading), f"Require Import {imports}.", *paragraphs]) + "\n"
