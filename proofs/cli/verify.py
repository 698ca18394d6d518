"""`proofs verify`."""

import gc
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from proofs.authoring.catalogue import Catalogue
from proofs.cli.cluster import cluster_at
from proofs.cli.findings import print_counterexample, tally
from proofs.cli.progress import progress
from proofs.console.terminal import (
    Exit,
    complain,
    counted,
    print_json,
    print_table,
    say,
    verdict_text,
)
from proofs.processes.interrupts import deferred_interrupts
from proofs.processes.local import LocalExecutor, available_cores
from proofs.results.build import Description, build_results
from proofs.results.folder import RESULTS
from proofs.results.judged import Json
from proofs.results.outcome import Outcome
from proofs.results.output import Output
from proofs.results.saving import reserve, run_files, save, save_partial
from proofs.runner.cache import Cache
from proofs.runner.keys import code_version
from proofs.runner.schedule import verify_all
from proofs.runner.settings import Settings
from reports.verdicts import fell_short, qualified
from reports.wording import sizes


def run(
    targets: Sequence[str],
    settings: Settings,
    jobs: int | None,
    out: Path,
    cache: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> int:
    catalogue = Catalogue.load(targets)
    claims = catalogue.with_dependencies(catalogue.select(targets))
    description = Description(claims)
    reserve(out, [claim.id for claim in claims])
    gc.freeze()  # the claims stay to the end, so no collection need look at them
    store = _usable(cache) if cache else None
    with cluster_at(scheduler) as cluster, deferred_interrupts() as interrupts:
        loaded = [*claims, *(claim.statement for claim in claims)]
        executor = LocalExecutor(jobs or available_cores(), loaded)
        with progress(len(claims), interrupts) as watcher, closing(executor):
            # Each entry is typeset while the other claims run.
            library, finished = catalogue.library, description.with_outcome
            done = verify_all(
                claims, library, settings, executor, watcher, store, cluster, finished
            )
        results = build_results(
            claims, done.outcomes, depth=settings.depth, seed=settings.seed, description=description
        )
        for record in results["claims"]:
            record["target"] = catalogue.target_for(record["id"])
        results["stages"] = _stages(results["claims"], done.outcomes)
        files = run_files(results, done.outcomes)
        if results["complete"]:
            with Output(out, "results").rescuing(files):
                save(out, files)
        else:
            out = save_partial(out, files)
    if as_json:
        print_json(results)
    else:
        _print_summary(results["claims"], results["complete"])
        if reused := len(results["stages"]["reused"]):
            say(f"The kernel replayed evidence from the cache for {counted(reused, 'claim')}.")
        say(f"Wrote {out / RESULTS}, with report.html, report.tex and certificates/ beside it.")
    if left := catalogue.left_out(claims):
        complain(f"Not checked, as no target holds or uses them: {', '.join(left)}.")
    for place in catalogue.unmade:
        complain(f"Not checked: the claim at {place} is not made when its file is loaded.")
    if done.contradiction:
        complain(f"CONTRADICTION: {done.contradiction}")
        return Exit.FELL_SHORT
    if not results["complete"]:
        share = f"{len(done.outcomes)} of {counted(len(claims), 'claim')}"
        complain(f"Interrupted after {share}. The partial results are in {out}.")
        return 128 + interrupts[0]
    return Exit.FELL_SHORT if any(map(fell_short, results["claims"])) else Exit.DONE


def _usable(folder: Path) -> Cache | None:
    cache = Cache(folder.absolute())
    try:
        cache.prepare()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        complain(f"Going on without a cache, as {folder} cannot be written to: {cause}.")
        return None
    code_version()  # once, rather than in each fork
    return cache


def _stages(records: Sequence[Mapping[str, Any]], outcomes: Mapping[str, Outcome]) -> Json:
    ordered = {record["id"]: outcomes[record["id"]] for record in records}
    return {
        "reused": {id: outcome.reused for id, outcome in ordered.items() if outcome.reused},
        "gathered": {id: outcome.gathered for id, outcome in ordered.items() if outcome.gathered},
    }


def _print_summary(records: Sequence[Mapping[str, Any]], complete: bool) -> None:
    for record in records:
        _print_details(record)
    rows = [
        (
            record["id"],
            verdict_text(qualified(record)),
            _evidence(record),
            f"{record['seconds']:.1f}",
        )
        for record in records
    ]
    print_table(("Claim", "Verdict", "Evidence", "Seconds"), rows)
    say(f"\n{tally(records)}.")
    if short := [record["id"] for record in records if fell_short(record)]:
        say(f"Fell short: {', '.join(short)}", "bold red")
    elif records and complete:
        say("Each came out as expected.", "green")


def _evidence(record: Mapping[str, Any]) -> str:
    parts = []
    if record["steps"]:
        gaps = f" ({counted(record['gaps'], 'gap')})" if record["gaps"] else ""
        parts.append(counted(record["steps"], "step") + gaps)
    if record["sizes"]:
        parts.append(sizes(record["sizes"], ".."))
    if record["verdict"] in ("tested", "cited") and record["search"]:
        parts.append(counted(record["search"]["met_hypotheses"], "instance"))
    if record["counterexample"] is not None:
        parts.append("a counterexample")
    return "; ".join(parts)


def _print_details(record: Mapping[str, Any]) -> None:
    failed = [step for step in record["proof"] if step["message"]]
    if not (failed or record["reason"] or record["counterexample"] is not None):
        return
    heading = f"{record['id']}: {qualified(record)}, expected {record['expected']}"
    say(heading, "bold red" if fell_short(record) else "bold")
    if record["reason"]:
        say(f"Reason: {record['reason']}", indent=2)
    if record["counterexample"] is not None:
        print_counterexample(record["counterexample"], record["failure"], 2)
    for step in failed:
        false = step["counterexample"] is not None
        say(f"Step {step['label']} is {'false' if false else 'a gap'}:", indent=2)
        say(step["message"], indent=4)
        if false:
            print_counterexample(step["counterexample"], None, 4)
    say()
