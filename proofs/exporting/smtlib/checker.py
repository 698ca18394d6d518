"""Has cvc5 solve the exported queries again."""

import importlib.util
import signal
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from proofs.exporting.manifest import read_files
from proofs.language.errors import InputError
from proofs.processes.executor import Limits, Note, Stopped
from proofs.processes.local import LocalExecutor
from proofs.results.judged import Json

SECONDS = 1.0
# Each is tried on what the earlier ones left open.
ATTEMPTS: tuple[dict[str, str], ...] = (
    {},
    {"nl-cov": "true", "nl-ext": "none"},  # a decision procedure for polynomials
    {"enum-inst": "true"},  # instances of quantifiers that no pattern suggests
    {"nl-ext-tplanes": "true", "nl-ext-tplanes-interleave": "true"},
)
_BATCH = 100
_MEGABYTES = 2048

Answer = tuple[str, str]  # unsat, sat, unknown or error; and the cause of the last two


def check(folder: Path, jobs: int, seconds: float = SECONDS) -> Json:
    """`failed` has the queries that are satisfiable or unreadable; `open` those with no answer."""
    if importlib.util.find_spec("cvc5") is None:
        raise InputError("this check needs the Python package cvc5: pip install cvc5")
    names = [entry["file"] for entry in read_files(folder, "smtlib")]
    answers: dict[str, Answer] = dict.fromkeys(names, ("unknown", ""))
    for options in ATTEMPTS:
        left = [name for name in names if answers[name][0] == "unknown"]
        answers |= _solve_all(folder, left, options, jobs, seconds)
    causes = {"sat": "cvc5 answers sat", "error": ""}
    return {
        "total": len(names),
        "confirmed": sum(answer == "unsat" for answer, _ in answers.values()),
        "open": [{"file": n, "why": why} for n, (a, why) in answers.items() if a == "unknown"],
        "failed": [
            {"file": n, "why": why or causes[a]} for n, (a, why) in answers.items() if a in causes
        ],
    }


def _solve_all(
    folder: Path, names: Sequence[str], options: Mapping[str, str], jobs: int, seconds: float
) -> dict[str, Answer]:
    """A process takes a batch. If it dies, only the query that it was on is lost."""
    count = min(len(names), max(4 * jobs, len(names) // _BATCH))
    waiting = deque(deque(names[start::count]) for start in range(count))
    running: dict[str, deque[str]] = {}
    answers: dict[str, Answer] = {}
    with closing(LocalExecutor(jobs)) as executor:
        while waiting or running:
            while waiting and executor.has_room():
                batch = waiting.popleft()
                running[batch[0]] = batch
                task = partial(_solve_batch, [folder / name for name in batch], options, seconds)
                limits = Limits(min(len(batch) * _patience(seconds), 10**8), _MEGABYTES)
                executor.submit(batch[0], task, limits)
            for event in executor.poll():
                if isinstance(event, Note):
                    answers[running[event.key].popleft()] = event.value
                elif (rest := running.pop(event.key)) and isinstance(event, Stopped):
                    answers[rest.popleft()] = "unknown", f"cvc5 {event.cause}"
                    waiting.extend([rest] if rest else [])
    return answers


def _patience(seconds: float) -> float:
    return 2 * seconds + 2


def _solve_batch(
    paths: Sequence[Path], options: Mapping[str, str], seconds: float, send: Callable[[Any], None]
) -> None:
    for path in paths:
        # cvc5 looks at its clock only now and then. The alarm ends the process.
        signal.setitimer(signal.ITIMER_REAL, _patience(seconds))
        send(_solve(path, options, seconds))


def _solve(path: Path, options: Mapping[str, str], seconds: float) -> Answer:
    try:
        solver = _read(path, {**options, "tlimit-per": str(max(1, round(seconds * 1000)))})
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        return "error", f"cvc5 cannot read it: {error}"
    try:
        result = solver.checkSat()
    except RuntimeError as error:
        return "unknown", f"cvc5 gave up: {error}"
    if result.isUnknown():
        return "unknown", result.getUnknownExplanation().name.lower()
    return "unsat" if result.isUnsat() else "sat", ""


def _read(path: Path, options: Mapping[str, str]) -> Any:
    """A solver that holds the assertions up to the first `check-sat`."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in {"strict-parsing": "true", "incremental": "false", **options}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, path.read_text("utf-8-sig"), path.name)
    while not (command := parser.nextCommand()).isNull():
        if command.getCommandName() == "check-sat":
            return solver
        if ":status" in str(command):  # cvc5 would abort on `sat`, rather than answer it
            continue
        if "error" in (reply := command.invoke(solver, parser.getSymbolManager())):
            raise ValueError(reply.strip())
    raise ValueError("it has no check-sat")
