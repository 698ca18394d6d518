"""Confirms saved results with the kernel alone: no search, no tactic and no lemma file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofs.explanation import describe_failure
from proofs.kernel.derivation import Replayed, replays
from proofs.kernel.errors import Rejected, Unsound
from proofs.kernel.verdict import Standing, judge
from proofs.language.definedness import definedness
from proofs.language.errors import InputError
from proofs.language.latex import latex_definition
from proofs.language.parser import parse_statement
from proofs.language.terms import Definition, Term
from proofs.results.answers import KINDS, answer_problems
from proofs.results.folder import certificate_path, read_json, read_results
from proofs.results.judged import Json, differences, judged_claim, judged_step, run_hash
from proofs.results.notation import read_saved, scope_of
from proofs.results.steps import DEFINED, Shown, read_steps, refutes_gap, underived

_LISTED = ("id", "verdict", "assuming", "vacuous", "vacuous_parts", "unmet", "witness")
_NEVER = (
    "Prose: titles, sources, meanings, reasons, messages, expected verdicts, and the methods and "
    "premises that steps name.",
    "Figures, the records of the searches and what they failed to find, times and versions.",
    "The report files, which `proofs report` renders again from the results.",
)
_OLD = (
    "The formulas of steps, that no claim is vacuous, and that none was removed together with its "
    "certificate: version 0.1.0 saved this folder, with no record of these. Save the results again."
)


def recheck(path: Path, starting: Callable[[str], None] = lambda id: None) -> Json:
    """Check a results file against the certificates beside it. Raises InputError if unreadable."""
    results = read_results(path)
    planned = results.get("planned")
    replay = _Replay(path.parent, None if planned is None else run_hash(planned))
    problems = [
        f"the definition {key}: {problem}"
        for key, entry in results["definitions"].items()
        for problem in replay.definition(key, entry)
    ]
    claims = []
    for record in results["claims"]:
        starting(record["id"])
        found = replay.claim(record)
        claims.append({key: record.get(key) for key in _LISTED} | {"problems": found})
    problems += _absences(path.parent, results)
    unconfirmed = [_OLD] * (planned is None) + replay.unconfirmed
    if absent := [id for id in planned or () if id not in replay.seen and not results["complete"]]:
        unconfirmed.append(f"The claims that the run did not reach: {', '.join(absent)}.")
    if not any(claim["problems"] for claim in claims):
        problems += answer_problems(results, replay.known, unconfirmed)
    return {
        "format": 1,
        "confirmed": not problems and not any(claim["problems"] for claim in claims),
        "complete": results["complete"],
        "problems": problems,
        "claims": claims,
        "trusted": [
            {key: record[key] for key in ("id", "source", "statement")}
            for record in results["claims"]
            if record["id"] in replay.known and replay.known[record["id"]].verdict == "cited"
        ],
        "unconfirmed": [*unconfirmed, *_NEVER],
    }


def _absences(folder: Path, results: Json) -> Iterator[str]:
    """The claims that have gone from the results."""
    ids = {record["id"] for record in results["claims"]}
    planned = set(results.get("planned", ids))
    gone = planned - ids if results["complete"] else set()
    for path in (folder / "certificates").glob("*.json"):
        with suppress(InputError, LookupError, TypeError):  # the user's own files may lie there
            if path.stem not in ids and path.is_file() and read_json(path)["id"] == path.stem:
                gone.add(path.stem)
    yield from (f"the claim {id} has gone from the results" for id in sorted(gone))
    yield from (f"the claim {id} is not one of this run" for id in sorted(ids - planned))
    if results["complete"] and not (ids or gone or KINDS.keys() & results.keys()):
        yield "the results hold no claim"


class _Replay:
    def __init__(self, folder: Path, run: str | None) -> None:
        """Results of version 0.1.0 have no `run`."""
        self.folder, self.run = folder, run
        self.unconfirmed: list[str] = []
        self.definitions: dict[str, Definition] = {}
        self.known: dict[str, Standing] = {}
        self.seen: set[str] = set()
        self.cited_by_user: set[str] = set()

    def definition(self, key: str, entry: Mapping[str, Any]) -> list[str]:
        try:
            self.definitions[key] = definition = read_saved(entry, self.definitions)
        except InputError as error:
            return [str(error)]
        found = {"name": definition.name, "latex": latex_definition(definition)}
        return list(differences(entry, found))

    def claim(self, record: Mapping[str, Any]) -> list[str]:
        if record["id"] in self.seen:
            return ["it is listed twice"]
        self.seen.add(record["id"])
        try:
            return list(self._problems(record))
        except (InputError, Rejected, Unsound) as error:
            return [str(error)]
        except Exception as error:  # whatever a damaged certificate causes, it confirms nothing
            return [f"the certificate cannot be replayed ({error!r})"]

    def _problems(self, record: Mapping[str, Any]) -> Iterator[str]:
        id = record["id"]
        try:
            statement = parse_statement(record["statement"], scope_of(record, self.definitions))
        except InputError as error:
            raise InputError(f"in the saved statement: {error}") from None
        certificate = read_json(certificate_path(self.folder, id))
        if certificate["id"] != id:
            raise Rejected(f"its certificate is that of {certificate['id']}")
        cited = certificate["cited"] is not None
        with replays() as replayed:
            self.known[id] = standing = judge(statement, certificate, self.known, cited)
        if cited and certificate["cited"] != "library":
            self.cited_by_user.add(id)

        if cited != (record["kind"] == "cited fact"):
            yield f"it is called a {record['kind']}, and its certificate says otherwise"
        found = judged_claim(standing, certificate, record["proof"], self.cited_by_user)
        if found.pop("certificate_hash") != record["certificate_hash"]:
            yield "the certificate is not the one that these results were written with"
        elif certificate.get("run") != self.run:
            yield "its certificate is from a run with other claims than these results list"
        if "vacuous" not in certificate and not self.run:  # version 0.1.0 did not look
            found = {key: value for key, value in found.items() if key in record}
        yield from differences(record, found)
        for step in record["proof"]:
            for problem in differences(step, judged_step(step["label"], standing, certificate)):
                yield f"step {step['label']}: {problem}"
        proof = next((each for each in replayed if each[0] is certificate["proof"]), None)
        steps: list[Shown] = []
        if self.run or "outline" in certificate:
            steps = read_steps(certificate["outline"], scope_of(record, self.definitions))
            yield from self._steps(record, statement, steps, proof)
        formulas = {step.label: step.formula for step in steps}
        if DEFINED in formulas:
            formulas[DEFINED] = definedness(statement)
        yield from self._counterexamples(record, formulas, proof)
        yield from self._failure(record, describe_failure(statement, certificate["counterexample"]))

    def _steps(
        self, record: Mapping[str, Any], statement: Term, steps: list[Shown], proof: Replayed | None
    ) -> Iterator[str]:
        labels = [step.label for step in steps]
        if labels != [step["label"] for step in record["proof"]] or len(set(labels)) < len(labels):
            yield "its steps are not those of its certificate"
            return
        for saved, step in zip(record["proof"], steps, strict=True):
            yield from (f"step {step.label}: {each}" for each in differences(saved, step.record()))
            if DEFINED in step[:2] and step[:4] != (DEFINED, DEFINED, "", statement):
                yield f"step {step.label}: it is not about the statement's being defined"
        if proof and steps:
            yield from underived(steps, proof)

    def _counterexamples(
        self, record: Mapping[str, Any], formulas: Mapping[str, Term], proof: Replayed | None
    ) -> Iterator[str]:
        for step in record["proof"]:
            label, values = step["label"], step["counterexample"]
            if values is None or (proof and refutes_gap(values, label, formulas.get(label), proof)):
                continue
            if proof or self.run:
                yield f"step {label}: its counterexample does not refute it"
            else:
                self.unconfirmed.append(f"The counterexample to step {label} of {record['id']}.")

    def _failure(self, record: Mapping[str, Any], found: Json | None) -> Iterator[str]:
        saved = record["failure"]
        if saved and found and saved != found and not self.run:
            # Version 0.1.0 may have named the variables of a definition, or a cause, otherwise.
            ours, theirs = ([f["kind"], *(s["value"] for s in f["sides"])] for f in (found, saved))
            if ours == theirs:
                self.unconfirmed.append(f"The wording of why {record['id']} fails.")
                return
        yield from differences({"failure": saved}, {"failure": found})
