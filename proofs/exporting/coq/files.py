"""Which evidence becomes a theorem, and what is left out."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from proofs.exporting.coq.nodes import NotCovered, TooLarge
from proofs.exporting.coq.replay import rules_of
from proofs.exporting.coq.theorems import theorem_text
from proofs.exporting.manifest import Contents
from proofs.language.clauses import clauses, restrict
from proofs.language.definitions import signature_of
from proofs.language.parser import parse_statement
from proofs.language.source import source
from proofs.language.terms import Definition, Term, definitions_in, instantiate, variable
from proofs.results.folder import certificate_path, read_json
from proofs.results.judged import Json, at_size
from proofs.results.notation import read_saved, scope_of

_UNPROVED = {
    "cited": "it is cited, and has no proof here",
    "refuted": "it is refuted, and counterexamples are not exported",
    "tested": "it is only tested",
    "undecided": "it is undecided",
    "certified": "it is certified at some sizes only",
}


def theorem_files(folder: Path, results: Json, progress: Callable[[str], None]) -> Contents:
    contents = Contents()
    contents.omit(
        None,
        "that the statements are defined",
        "in Coq every quotient and every square root has a value",
    )
    contents.omit(
        None,
        "the writing out of finite sets, sums and tables",
        "the export does it, and Coq sees only the formula that results",
    )
    definitions: dict[str, Definition] = {}
    for key, entry in results["definitions"].items():
        definitions[key] = read_saved(entry, definitions)
    for record in results["claims"]:
        progress(f"writing {record['id']}")
        statement = parse_statement(record["statement"], scope_of(record, definitions))
        certificate = read_json(certificate_path(folder, record["id"]))
        _Claim(contents, record, statement).write(certificate["sizes"])
    return contents


def _parts(statement: Term) -> Iterator[Term]:
    """Statements whose conjunction is this one. Some may be covered where others are not."""
    for part in statement.args if statement.op == "and" else [statement]:
        yield from (clause.closed() for clause in clauses(part))


def _steps(entry: Json) -> tuple[list[Any], str]:
    """Those of a finite check, and the kind of certificate that they are."""
    refutation = entry.get("refutation")
    if "proof" in entry:
        raise NotCovered("it is a derivation from other claims")
    if not (isinstance(refutation, dict) and refutation.get("format") == 1):
        raise NotCovered("the export does not know this kind of certificate")
    rules = rules_of(refutation["steps"])
    if not rules and entry["sizes"]:
        raise NotCovered("it needs no certificate: the kernel evaluates it exactly")
    kind = "definiteness" if "definite" in rules else "linear programs" if "farkas" in rules else ""
    return refutation["steps"], kind or "cases and equations"


def _is_beyond(entry: Json, other: Json) -> bool:
    sizes, smaller = entry["sizes"], other["sizes"]
    alike = entry["method"] == other["method"] and sizes.keys() == smaller.keys()
    return alike and all(sizes[name] >= smaller[name] for name in sizes)


class _Claim:
    def __init__(self, contents: Contents, record: Json, statement: Term) -> None:
        self.contents, self.record, self.statement = contents, record, statement

    def write(self, checks: list[Json]) -> None:
        id, verdict = self.record["id"], self.record["verdict"]
        too_large: list[Json] = []
        for entry in (entry for entry in checks if entry["sizes"]):
            point = entry["sizes"]
            where = f"at {at_size(point)}"
            goal = restrict(self.statement, {name: [value] for name, value in point.items()})
            suffix = "_".join(f"{name}_{value}" for name, value in point.items())
            try:
                if any(_is_beyond(entry, smaller) for smaller in too_large):
                    raise TooLarge("it is too large at a smaller size already")
                self._theorem(suffix, goal, self.record["statement"], where, *_steps(entry), point)
            except NotCovered as error:
                too_large += [entry] * isinstance(error, TooLarge)
                self.contents.omit(id, f"the check {where} ({entry['method']})", str(error))
        if verdict != "proved":
            self.contents.omit(id, "the statement", _UNPROVED[verdict])
        elif whole := [entry for entry in checks if not entry["sizes"]]:
            try:
                self._theorem(
                    "1", self.statement, self.record["statement"], "", *_steps(whole[0]), {}
                )
            except TooLarge as error:
                self.contents.omit(id, "the statement", str(error))
            except NotCovered as error:
                self._searched(str(error))
        else:
            self._searched()

    def _searched(self, cause: str = "") -> None:
        """`cause` says why the saved certificate was of no use, if there is one."""
        parts = list(_parts(self.statement))
        missing: dict[str, list[int]] = {}
        for count, part in enumerate(parts, 1):
            where = f"part {count} of {len(parts)}" if parts[1:] else ""
            states = source(part) if parts[1:] else self.record["statement"]
            try:
                self._theorem(str(count), part, states, where, None, "inequality", {})
            except NotCovered as error:
                missing.setdefault(cause or str(error), []).append(count)
        for why, counts in missing.items():
            listed = f"part{'s' * (len(counts) > 1)} {', '.join(map(str, counts))} of {len(parts)}"
            what = "the statement" if len(counts) == len(parts) else listed
            self.contents.omit(self.record["id"], what, why)

    def _theorem(
        self,
        suffix: str,
        goal: Term,
        states: str,
        where: str,
        steps: list[Any] | None,
        kind: str,
        sizes: Json,
    ) -> None:
        id = self.record["id"]
        # It ends in a digit, as no keyword does.
        name = re.sub(r"[^a-z0-9]", "_", f"{id}_{suffix}".lower())[:200]
        name = name if name[0].isalpha() else f"claim_{name}"
        while f"{name}.v" in self.contents.texts:
            name += "_check_2"
        lines = [f"{id}: {self.record['title']}" + f", {where}" * bool(where), "", states]
        if definitions := definitions_in(goal):
            lines += ["", "where", *map(_spelled_out, definitions)]
        text = theorem_text(name, "\n".join(lines), goal, steps)
        self.contents.add(f"{name}.v", text, id, states, sizes=sizes, theorem=name, kind=kind)


def _spelled_out(definition: Definition) -> str:
    body = definition.value
    for binder in definition.binders:
        body = instantiate(body, variable(binder.hint, binder.data))
    written = source(body)
    return f"{signature_of(definition)} = {written[:400]}{'...' * (len(written) > 400)}"
