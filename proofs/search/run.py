"""Runs the stages of the search on each clause of a statement, and sums up."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from proofs.language.clauses import clauses
from proofs.language.errors import InputError
from proofs.language.sorts import BOOL
from proofs.language.terms import Term, sort_variables
from proofs.search.budget import Budget, Meter
from proofs.search.convex import convex_cases
from proofs.search.enumeration import small_cases
from proofs.search.general import searchable
from proofs.search.guided import Guide
from proofs.search.hidden import hidden_cases
from proofs.search.hunt import Hunt
from proofs.search.metered import MeteredEvaluator
from proofs.search.result import SearchResult
from proofs.search.sampling import Sampler
from proofs.search.shrinking import shrink
from proofs.search.skeletons import guided_cases

_HYPOTHESIS = 10_000  # with less work, starting it would take longer than its draws
_CONVEX = 30_000  # the least work of the last stage: enough for a few programs


def run_stages(
    statement: Term, seed: int, budget: Budget, sizes: Mapping[str, Sequence[int]]
) -> SearchResult:
    if statement.sort != BOOL or statement.free or statement.loose:
        raise InputError("only a statement with no free variable can be searched")
    meter, parts, hunts = Meter(budget), clauses(searchable(statement)), []
    evaluator = MeteredEvaluator(meter, effort=min(max(budget.work // 32, 30_000), 1_000_000))
    allowance = min(max(budget.work // 16, 50_000), 2_000_000)
    for number, clause in enumerate(parts):
        work = max(budget.work - meter.used, budget.work / 4) / (len(parts) - number)
        hunts.append(hunt := Hunt(statement, number, clause, evaluator, allowance, budget.patience))
        _search_clause(hunt, work, budget.work, seed, sizes)
        if hunt.found:
            break
    if not hunts[-1].found and budget.patience == math.inf:
        _hidden(hunts, budget)
    programs = (
        Counter[str]()
        if any(hunt.found for hunt in hunts) or budget.timed
        else _convex(hunts, budget, seed)
    )
    found = next((hunt.found for hunt in hunts if hunt.found), None)
    witnesses = (hunt.witness() for hunt in hunts)
    witness = next(filter(None, witnesses), None)
    return SearchResult(
        seed=seed,
        budget=budget.name,
        counterexample=found.instance if found else None,
        witness=witness,
        instances=sum(hunt.counts.instances for hunt in hunts),
        met_hypotheses=sum(hunt.counts.met_hypotheses for hunt in hunts),
        undecided=sum(hunt.counts.undecided for hunt in hunts),
        exhaustive=not (found or sort_variables(statement)) and all(h.complete for h in hunts),
        found_by=found.stage if found else None,
        reason="" if found else _shortfall(hunts, witness is not None),
        convex_programs=dict(sorted(programs.items())),
        met=[hunt.number for hunt in hunts if hunt.counts.met_hypotheses],
    )


def _hidden(hunts: list[Hunt], budget: Budget) -> None:
    """These stages have a share of the budget on top."""
    for hunt in hunts:
        hunt.until = hunt.meter.used + budget.work / (8 if budget.timed else 2) / len(hunts)
        if hunt.steps and hunt.active:
            hidden_cases(hunt)
        if hunt.found:
            hunt.until = hunt.meter.used + budget.work / 8
            return shrink(hunt)


def _convex(hunts: list[Hunt], budget: Budget, seed: int) -> Counter[str]:
    """The last stage, as cvxpy is slow to import. It has a third of the budget on top."""
    programs, meter = Counter[str](), hunts[0].meter
    for hunt in hunts:
        hunt.stage, hunt.until = "cvxpy", meter.used + max(budget.work / 3, _CONVEX) / len(hunts)
        programs += convex_cases(hunt, seed)
        if hunt.found:
            hunt.until = meter.used + budget.work / 8
            shrink(hunt)
            break
    return programs


def _search_clause(
    hunt: Hunt, work: float, whole: int, seed: int, sizes: Mapping[str, Sequence[int]]
) -> None:
    end = hunt.meter.used + work
    if not hunt.steps:
        hunt.allowance = max(hunt.allowance, int(work))
    if not hunt.meets(hunt.opening, {}) or not hunt.steps:
        if not hunt.counts.instances:
            hunt.conclude({})
        hunt.complete = not hunt.counts.undecided
        return
    rng = random.Random(f"{seed} {hunt.number}")
    guide = Guide(hunt, rng)
    sampler = Sampler(guide, sizes)
    stages: list[tuple[str, float, Callable[[], None]]] = [  # each with its share of what is left
        ("small cases", 0.15, lambda: small_cases(hunt)),
        ("optimiser", 0.5, lambda: guided_cases(guide)),
        ("sweep", 0.2, sampler.sweeps),
        ("hypothesis", 0.2, lambda: _hypothesis(hunt, rng.getrandbits(64))),
        ("random", 1.0, sampler.samples),
    ]
    for hunt.stage, share, stage in stages:
        hunt.until = hunt.meter.used + share * (end - hunt.meter.used)
        if hunt.active:
            searching = not hunt.found
            stage()
            if searching and hunt.found:  # what is left to do is to find a smaller one
                end = hunt.meter.used + whole / 3
    if hunt.found:
        hunt.stage, hunt.until = hunt.found.stage, hunt.meter.used + whole / 8
        shrink(hunt)


def _hypothesis(hunt: Hunt, seed: int) -> None:
    if not hunt.found and hunt.until - hunt.meter.used >= _HYPOTHESIS:
        from proofs.search.strategies import draw_and_shrink

        draw_and_shrink(hunt, seed)


def _shortfall(hunts: list[Hunt], witnessed: bool) -> str:
    """Why the search says nothing of some clause. Empty if it has tested each."""
    for hunt in hunts:
        if not hunt.counts.met_hypotheses:
            where = f" of part {hunt.number + 1} of the statement" if len(hunts) > 1 else ""
            if hunt.counts.undecided:
                return f"no instance{where} could be decided: {hunt.counts.doubt}"
            return f"no instance met the hypotheses{where}"
    return "" if witnessed else "the kernel could not confirm an instance that meets the hypotheses"
