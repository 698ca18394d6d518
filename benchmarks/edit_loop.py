"""How long an author waits: after a save, for a step of a live goal, and for a run from the cache.

Each is measured on the tutorial's lemma, and on the proof of the library that has the most steps.
"""

import json
import os
import runpy
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from benchmarks.running import ROOT, Row, proofs, python, released

SAVES = 5


class Subject(NamedTuple):
    name: str
    file: str
    id: str
    step: str  # a part of the text of a step
    edit: str  # what it becomes. Each save has another {}, so that the cache never has its proof


TUTORIAL = Subject(
    "the tutorial's lemma",
    "examples/signs.py",
    "my.random-signs",
    "(exp(t) + exp(-t)) / 2 <= exp(t**2 / 2)",
    "{0} * (exp(t) + exp(-t)) / 2 <= {0} * exp(t**2 / 2)",
)
LONGEST = Subject(
    "the longest proof",
    "lemmas/jaccard/empty_zero_regret.py",
    "jaccard.empty-zero-regret",
    'f"Jac0(A, B) == (Jac(A, B) if',
    'f"Jac0(A, B) + {0} == {0} + (Jac(A, B) if',
)


def _until(stream: IO[str], text: str) -> str:
    for line in stream:
        if text in line:
            return line
    sys.exit(f"the watch ended before it printed {text!r}")


def watched(folder: Path, subject: Subject) -> Row:
    file, verdicts, reports = folder / subject.file, list[float](), list[float]()
    text = file.read_text(encoding="utf-8")
    assert subject.step in text
    with subprocess.Popen(
        [sys.executable, "-m", "proofs", "verify", subject.file, "--watch"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as watch:
        assert watch.stdout
        try:
            for number in range(2, 2 + SAVES):
                _until(watch.stdout, "Waiting for a save")
                edited = text.replace(subject.step, subject.edit.format(number))
                start = time.perf_counter()
                file.write_text(edited, encoding="utf-8")
                assert "proved" in _until(watch.stdout, f"] {subject.id}: ")
                verdicts.append(time.perf_counter() - start)
                _until(watch.stdout, "Wrote ")
                reports.append(time.perf_counter() - start)
            megabytes = psutil.Process(watch.pid).memory_info().rss / 2**20
        finally:
            watch.send_signal(signal.SIGINT)
            file.write_text(text, encoding="utf-8")
    seconds = statistics.median(verdicts)
    more = f"The slowest: {max(verdicts):.2f} s. To the report: {statistics.median(reports):.2f} s"
    work = f"`--watch`, from a save to its verdict: {subject.name}"
    return Row(work, seconds, megabytes, more, "1 s", seconds < 1)


def step_times(file: str, id: str) -> dict[str, list[float]]:
    """Gives the file's last proof to a live goal. By method, the seconds of each step."""
    from proofs import Lemma, auto, goal
    from proofs.interactive.goal import LiveProof

    times: dict[str, list[float]] = {}

    def timed(move: Any) -> Any:
        def moved(proof: LiveProof, *arguments: Any, **named: Any) -> Any:
            start = time.perf_counter()
            result = move(proof, *arguments, **named)
            method = "auto" if proof.steps[-1].method == auto().method else "other"
            times.setdefault(method, []).append(time.perf_counter() - start)
            return result

        return moved

    names = runpy.run_path(file)
    claim = next(each for each in names.values() if isinstance(each, Lemma) and each.id == id)
    for name in ("have", "obtain", "conclude"):
        setattr(LiveProof, name, timed(getattr(LiveProof, name)))
    live = goal(claim.text, claim.definitions)
    if id == TUTORIAL.id:  # its proof has no such step
        live.have("all(exp(t) + exp(-t) > 0 for t in reals)", by=auto())
    assert claim.write_proof
    claim.write_proof(live)
    assert live.is_concluded
    return times


def live(folder: Path, subject: Subject) -> Row:
    call = f"step_times({subject.file!r}, {subject.id!r})"
    run = python(folder, "-c", f"from benchmarks.edit_loop import *; print(json.dumps({call}))")
    times = json.loads(run.out)
    seconds, slow = statistics.median(times["auto"]), sum(t >= 0.2 for t in times["auto"])
    more = (
        f"{slow} of {len(times['auto'])} take longer than the target, "
        f"and the slowest {max(times['auto']):.2f} s"
    )
    work = f"An `auto` step of a live goal: {subject.name}"
    return Row(work, seconds, run.megabytes, more, "0.2 s", seconds < 0.2)


def cached(folder: Path) -> Row:
    old = released(folder)
    for each in (old, folder):
        shutil.copy(folder / TUTORIAL.file, each / "signs.py")
    command = "verify", "signs.py", "--out", "build/signs"
    pairs = [[proofs(each, *command) for each in (old, folder)] for _ in range(1 + 7)][1:]
    before, now = (sorted(runs)[3] for runs in zip(*pairs, strict=True))
    ratio = now.seconds / before.seconds
    more = f"Version 0.1.0: {before.seconds:.2f} s, so {ratio:.2f}× that"
    work = f"`verify signs.py`, from the cache: {TUTORIAL.name}"
    return Row(work, now.seconds, now.megabytes, more, "A third", ratio <= 1 / 3)


def rows(folder: Path) -> Iterator[Row]:
    shutil.copytree(ROOT / "examples", folder / "examples")
    yield cached(folder)
    for measure in (live, watched):
        yield from (measure(folder, subject) for subject in (TUTORIAL, LONGEST))
