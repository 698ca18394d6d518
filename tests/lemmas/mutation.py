"""Mutation testing of the library: `python -m tests.lemmas.mutation [TARGET...]`.

Each statement is changed mechanically. Where the search refutes the mutant, the claim's own proof
and finite checks are run on it, and the kernel must not accept either.
"""

import argparse
import copy
import json
import sys
from collections import Counter
from functools import partial

from proofs.authoring.attempt import attempt
from proofs.authoring.catalogue import Catalogue
from proofs.authoring.outline import Proof
from proofs.finite import NotCertified
from proofs.kernel.errors import Rejected, Unsound
from proofs.kernel.verdict import Standing, judge
from proofs.language.clauses import restrict
from proofs.language.errors import InputError
from proofs.language.terms import make, number, rebuild
from proofs.processes.executor import Finished, Limits, Note
from proofs.processes.local import LocalExecutor, available_cores
from proofs.results.judged import blank_certificate
from proofs.search import Budget, search
from proofs.tactics.core.goal import Stuck

ACCEPTED, REFUSED, UNREFUTED, STOPPED = "ACCEPTED", "refused", "not refuted", "stopped"
LIMITS = Limits(seconds=120, megabytes=4096)


def _shift_a_constant(term):
    return number(term.data + 1) if term.op == "number" else None


def _make_strict(term):
    return make(term.op[0] + "t", *term.args) if term.op in ("le", "ge") else None


def _drop_a_hypothesis(term):
    return term.args[1] if term.op == "implies" else None


def _variants(term, change):
    """The term with one subterm changed, for each subterm that can be."""
    if (changed := change(term)) is not None:
        yield changed
    for index, arg in enumerate(term.args):
        for variant in _variants(arg, change):
            yield rebuild(term, [*term.args[:index], variant, *term.args[index + 1 :]])


def mutants(statement):
    """Each kind of change, at the first and at the last place where it applies."""
    found = {}
    for change in (_shift_a_constant, _make_strict, _drop_a_hypothesis):
        variants = list(_variants(statement, change))
        found.update(dict.fromkeys(variants[:1] + variants[-1:]))
    return list(found)


def _evidence(claim, mutant, known, counterexample):
    """Whatever the claim's proof and checks yield for a false statement."""
    if claim.write_proof:
        changed = copy.copy(claim)
        changed.statement = mutant
        try:
            changed.outline = Proof.of(mutant, claim.definitions, claim.write_proof)
            statements = {id: standing.statement for id, standing in known.items()}
            yield {"proof": attempt(changed, statements, gaps=False).derivation}
        except (Stuck, Rejected, InputError):
            pass
    for check in claim.checks:
        for point in check.points("standard"):
            if all(counterexample["values"].get(name) == str(v) for name, v in point.items()):
                try:
                    steps = check.certify(restrict(mutant, {n: [v] for n, v in point.items()}))
                except NotCertified:
                    continue
                yield {"sizes": [{"sizes": point, "method": check.method, "refutation": steps}]}


def examine(claim, mutant, catalogue, send=lambda note: None):
    """What becomes of one mutant. The claims that it uses count as proved."""
    counterexample = search(mutant, seed=0, budget=Budget.for_depth("quick")).counterexample
    if counterexample is None:
        return UNREFUTED
    known = {id: Standing(id, catalogue[id].statement, "proved") for id in claim.uses}
    certificate = blank_certificate(claim.id, mutant, None) | {"counterexample": counterexample}
    for part in _evidence(claim, mutant, known, counterexample):
        try:
            judge(mutant, json.loads(json.dumps(certificate | part)), known)
        except Unsound:
            return ACCEPTED
        except Rejected:
            continue
    return REFUSED


def cases(catalogue, targets):
    claims = [c for c in catalogue.select(targets) if c.expected in ("proved", "certified")]
    return [(claim, mutant) for claim in claims for mutant in mutants(claim.statement)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=["all"])
    parser.add_argument("--jobs", type=int, default=available_cores())
    options = parser.parse_args()
    catalogue = Catalogue.load(["all"])
    work = cases(catalogue, options.targets)
    waiting, counts, executor = list(enumerate(work))[::-1], Counter(), LocalExecutor(options.jobs)
    try:
        while counts.total() < len(work):
            while waiting and executor.has_room():
                index, case = waiting.pop()
                executor.submit(str(index), partial(examine, *case, catalogue), LIMITS)
            for event in executor.poll():
                if not isinstance(event, Note):
                    result = event.value if isinstance(event, Finished) else STOPPED
                    claim, mutant = work[int(event.key)]
                    counts[result] += 1
                    detail = f"  {getattr(event, 'cause', '')} {mutant}"
                    print(result, claim.id, detail * (result in (ACCEPTED, STOPPED)), flush=True)
    finally:
        executor.close()
    print(f"{len(work)} mutants of {len({claim.id for claim, _ in work})} claims:", end=" ")
    print(", ".join(f"{counts[r]} {r}" for r in (REFUSED, UNREFUTED, STOPPED, ACCEPTED)))
    return 1 if counts[ACCEPTED] else 0


if __name__ == "__main__":
    sys.exit(main())
