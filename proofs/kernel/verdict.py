"""From a certificate to a verdict. Nothing else decides what a claim is called."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from proofs.kernel.algebra import fingerprint
from proofs.kernel.derivation import MALFORMED, instances, read_terms, replay
from proofs.kernel.errors import Rejected, Unsound
from proofs.kernel.instances import check_instance
from proofs.kernel.refutation import check_refutation
from proofs.language.clauses import Binding, clauses, denied, restrict
from proofs.language.definedness import definedness
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator, evaluate
from proofs.language.parser import parse
from proofs.language.terms import FALSE, Term, beta, definitions_in, make
from proofs.language.trust import trusted_queries

FORMAT = 2  # format 1 has fewer rules


@dataclass
class Standing:
    """What the kernel found out about a claim."""

    id: str
    statement: Term
    verdict: str = "undecided"
    sizes: dict[str, list[int]] = field(default_factory=dict)
    uses: list[str] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    z3: dict[str, int] = field(default_factory=dict)
    trusts_z3: bool = False  # the verdict rests on z3's word, here or in a claim that it uses
    checks: list[dict[str, Any]] = field(default_factory=list)
    vacuous: list[int] = field(default_factory=list)  # the clauses whose hypotheses cannot hold

    @property
    def usable(self) -> Term | None:
        """What the proofs of other claims may assume."""
        if self.verdict == "certified":
            return restrict(self.statement, self.sizes)
        return self.statement if self.verdict in ("proved", "cited") else None


def digest(statement: Term) -> str:
    """Changes with the statement and with any definition that it rests on."""
    return fingerprint(statement)


def obligation(statement: Term) -> Term:
    """What a proof must end in: the statement is defined, and it is true."""
    return make("and", definedness(statement), beta(statement))


def judge(
    statement: Term,
    certificate: Mapping[str, Any],
    known: Mapping[str, Standing],
    cited: bool = False,
) -> Standing:
    """Check all the evidence for a statement. `known` has the claims that were judged before."""
    try:
        return _judge(statement, certificate, known, cited)
    except MALFORMED as error:
        raise Rejected(f"the certificate is malformed ({error!r})") from None


def _judge(
    statement: Term, certificate: Mapping[str, Any], known: Mapping[str, Standing], cited: bool
) -> Standing:
    if type(format := certificate["format"]) is not int or not 1 <= format <= FORMAT:
        advice = ": upgrade proofs" * (type(format) is int and format > FORMAT)
        raise Rejected(f"the certificate has format {format!r}, not 1 to {FORMAT}{advice}")
    if certificate["statement"] != digest(statement) or statement.free or statement.loose:
        raise Rejected("the certificate is for another statement")
    standing = Standing(certificate["id"], statement)
    proof = certificate["proof"]
    proved = proof is not None and _check_proof(standing, statement, proof, known, "")
    standing.trusts_z3 &= proved  # a proof with a gap carries no verdict
    unaided = proved and not standing.trusts_z3
    points = [_check_size(standing, entry, known) for entry in certificate["sizes"]]
    proved = proved or {} in points
    standing.vacuous = _vacuous(standing, certificate.get("vacuous", []), proved)
    # Where the hypotheses lie within the conclusion, that may yet be undefined.
    parts = clauses(statement)
    empty = [i for i in standing.vacuous if denied(parts[i]).conclusion == FALSE]
    proved = proved or len(empty) == len(parts)
    standing.sizes = _grid([point for point in points if point])
    witness, counterexample = certificate["witness"], certificate["counterexample"]
    # A witness may show only that the claim is not vacuous. If unconfirmed, it shows nothing.
    checked = witness is not None and not witness.get("unconfirmed")
    tested = checked and not witness.get("hypotheses_only")
    with trusted_queries() as asked:
        if checked and check_instance(statement, witness, tested).kind != "holds":
            raise Rejected("the witness does not meet the hypotheses and the conclusion")
    if witness is not None and witness["clause"] in empty:
        raise Unsound(f"{standing.id} is vacuous, yet has the instance {witness['values']}")
    if counterexample is not None:
        with trusted_queries() as log:
            if not check_instance(statement, counterexample).refutes:
                raise Rejected("the counterexample does not refute the statement")
        standing.z3.update({"counterexample": len(log)} if log else {})
        values = counterexample["values"]
        if proved or any(_lies_at(values, point) for point in points):
            raise Unsound(f"{standing.id} was both accepted and refuted at {values}")
        verdict, trusts = "refuted", bool(log)
    elif cited:
        verdict, trusts = "cited", False
    elif proved or standing.sizes:
        verdict, trusts = "proved" if proved else "certified", standing.trusts_z3 and not unaided
    else:
        verdict, trusts = "tested" if tested else "undecided", tested and bool(asked)
        standing.z3.update({"witness": len(asked)} if trusts and format > 1 else {})
    standing.verdict, standing.trusts_z3 = verdict, trusts
    return standing


def _check_proof(
    standing: Standing,
    goal: Term,
    proof: Mapping[str, Any],
    known: Mapping[str, Standing],
    where: str,
) -> bool:
    """Replay a derivation. True if it has no gap, and assumes only what may be assumed."""
    terms = read_terms(proof["terms"], definitions_in(goal))
    theorem, queries = replay(proof, terms)
    if theorem.conclusion != obligation(goal):
        last = proof["inferences"][-1][1]
        raise Rejected(f"step {last}: the proof does not end in the statement and its definedness")
    standing.z3.update({where + label: count for label, count in queries.items()})
    standing.trusts_z3 |= bool(queries)
    open_ends, complete = set(theorem.hypotheses), not proof["gaps"]
    for id, row in proof["claims"].items():
        if id not in known:
            raise Rejected(f"the proof uses {id}, which has no verdict before it")
        used = known[id]
        if used.usable is None or terms[row] != beta(used.usable):
            if terms[row] != beta(used.statement):
                raise Rejected(f"the proof assumes something other than the statement of {id}")
            complete = False
        open_ends.discard(terms[row])
        standing.trusts_z3 |= used.trusts_z3
        standing.uses = sorted({*standing.uses, id})
        standing.cites = sorted({*standing.cites, *used.cites, *[id] * (used.verdict == "cited")})
    open_ends -= set(instances(proof, terms))
    standing.gaps += [where + label for label in proof["gaps"]]
    if stray := open_ends - {terms[row] for row in proof["gaps"].values()}:
        raise Rejected(f"the proof rests on {min(map(repr, stray))}, and does not declare it")
    return complete


def _vacuous(standing: Standing, entries: Iterable[Mapping[str, Any]], proved: bool) -> list[int]:
    """A clause is vacuous if its hypotheses are defined, and prove `False`."""
    parts = dict(enumerate(clauses(standing.statement)))
    found = {index for index, clause in parts.items() if proved and clause.conclusion == FALSE}
    for entry in entries:
        goal = denied(parts[entry["clause"]]).closed()
        if not _check_proof(standing, goal, entry["proof"], {}, "vacuous: "):
            raise Rejected("the proof that the hypotheses cannot hold has a gap")
        found.add(int(entry["clause"]))
    return sorted(found)


def _check_size(
    standing: Standing, entry: Mapping[str, Any], known: Mapping[str, Standing]
) -> dict[str, int]:
    point = dict(entry["sizes"])
    where = ", ".join(f"{name} = {value}" for name, value in point.items()) or "every size"
    goal, notes = restrict(standing.statement, {name: [v] for name, v in point.items()}), []
    try:
        if _excluded(standing.statement, point):
            raise Rejected("the statement says nothing at this size")
        if "proof" in entry:
            if not _check_proof(standing, goal, entry["proof"], known, f"{where}: "):
                raise Rejected("the proof has a gap, or assumes what is not established")
        else:
            with trusted_queries() as log:
                notes = check_refutation(goal, entry["refutation"])
            standing.z3.update({where: standing.z3.get(where, 0) + len(log)} if log else {})
            standing.trusts_z3 |= bool(log)
    except Rejected as error:
        raise Rejected(f"at {where} ({entry['method']}): {error}") from None
    standing.checks.append({"sizes": point, "method": entry["method"], "notes": notes})
    return point


def _excluded(statement: Term, point: Mapping[str, int]) -> bool:
    """Whether the sizes alone already fail a hypothesis."""
    exactly = Evaluator(decide=None).value
    for item in clauses(statement)[0].prefix if point else ():
        condition = make("in", *item) if isinstance(item, Binding) else item
        with suppress(Undefined, Unknown):  # the evidence for the size must settle these
            if all(name in point for name, _ in condition.free) and not exactly(condition, point):
                return True
    return False


def _lies_at(values: Mapping[str, Any], point: Mapping[str, int]) -> bool:
    return all(n in values and evaluate(parse(values[n])) == v for n, v in point.items())


def _grid(points: list[dict[str, int]]) -> dict[str, list[int]]:
    """Values for each size, such that every combination of them is among the points."""
    grid: dict[str, list[int]] = {}
    for point in points:
        wider = {name: sorted({*grid.get(name, []), value}) for name, value in point.items()}
        combinations = (
            dict(zip(wider, row, strict=True)) for row in itertools.product(*wider.values())
        )
        if (not grid or grid.keys() == point.keys()) and all(c in points for c in combinations):
            grid = wider
    return grid
