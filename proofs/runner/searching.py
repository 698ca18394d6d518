"""Searches statements for counterexamples, and does nothing else."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from proofs.authoring.claims import Claim
from proofs.explanation import describe_failure
from proofs.kernel.verdict import judge
from proofs.language.terms import Term
from proofs.processes.executor import Executor, Finished, Limits, Note, Task, Watcher
from proofs.results.instances import judge_with_decisions
from proofs.results.judged import Json, blank_certificate, values_of
from proofs.search import Budget, search
from reports.verdicts import qualified


class Target(NamedTuple):
    statement: Term
    sizes: Mapping[str, Sequence[int]]


def checked_sizes(claim: Claim, depth: str) -> dict[str, list[int]]:
    """The sizes of a claim's finite checks, which tell the search how far it can afford to go."""
    sizes: dict[str, set[int]] = {}
    for point in (point for check in claim.checks for point in check.points(depth)):
        for name, value in point.items():
            sizes.setdefault(name, set()).add(value)
    return {name: sorted(values) for name, values in sizes.items()}


def search_all(
    targets: Mapping[str, Target],
    seed: int,
    budget: Budget,
    limits: Limits,
    executor: Executor,
    watcher: Watcher,
    cluster: Executor | None = None,
) -> dict[str, Json]:
    """The findings for each target whose search ended before the watcher asked to stop.

    A `cluster` does the searching. The kernel confirms what it finds, on `executor`.
    """
    queues: dict[Executor, deque[tuple[str, Task]]] = {e: deque() for e in (executor, cluster) if e}
    queues[cluster or executor] += [
        (key, partial(searched if cluster else _search_and_judge, target, seed, budget))
        for key, target in targets.items()
    ]
    findings, seconds = dict[str, Json](), dict.fromkeys(targets, 0.0)
    while len(findings) < len(targets) and not watcher.wants_to_stop():
        for place, queue in queues.items():
            while queue and place.has_room():
                key, task = queue.popleft()
                place.submit(key, task, limits)
                watcher.working(key, "searching")
            for event in place.poll():
                if isinstance(event, Note):
                    continue
                key = event.key
                seconds[key] += event.seconds
                if place is cluster and isinstance(event, Finished):
                    task = partial(_judged, targets[key].statement, event.value)
                    queues[executor].append((key, task))
                    continue
                found = event.value if isinstance(event, Finished) else _undecided(event.cause)
                findings[key] = found | {"seconds": round(seconds[key], 2)}
                watcher.finished(key, qualified(found), seconds[key])
    return findings


def _undecided(cause: str) -> Json:
    nothing = dict.fromkeys(("search", "witness", "counterexample", "failure"))
    return {"verdict": "undecided", "trusts_z3": False, "reason": f"the search {cause}", **nothing}


def searched(target: Target, seed: int, budget: Budget, _: object = None) -> Json:
    """What a search proposes, as JSON."""
    found = search(target.statement, seed=seed, budget=budget, sizes=target.sizes)
    instances = {"counterexample": found.counterexample, "witness": found.witness}
    return {**instances, "record": found.record(), "met": found.met}


def _search_and_judge(target: Target, seed: int, budget: Budget, _: object) -> Json:
    return _judged(target.statement, searched(target, seed, budget), None)


def _judged(statement: Term, found: Json, _: object) -> Json:
    counterexample, witness, record = found["counterexample"], found["witness"], found["record"]
    certificate = blank_certificate("", statement, None)
    certificate.update(counterexample=counterexample, witness=witness)
    standing = judge_with_decisions(statement, certificate, partial(judge, statement, known={}))
    return {
        "verdict": standing.verdict,
        "trusts_z3": standing.trusts_z3,
        "reason": record["reason"] if standing.verdict == "undecided" else "",
        "search": record,
        "witness": values_of(witness),
        "counterexample": values_of(counterexample),
        "failure": describe_failure(statement, certificate["counterexample"]),
    }
