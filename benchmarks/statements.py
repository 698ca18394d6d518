"""The share of textbook statements that `check` decides. Run `python -m benchmarks.statements`.

A file has `[kind]` headings, and under them lines that start with `true` or `false`. The exit code
is 1 if any verdict is wrong, or if fewer are decided than `--at-least` asks.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from proofs.runner.checking import check

FILES = [Path(__file__).with_name(f"statements_{part}.txt") for part in ("tuning", "held_out")]
_VERDICTS = {"true": "proved", "false": "refuted"}


class Case(NamedTuple):
    kind: str
    expected: str
    statement: str


class Run(NamedTuple):
    case: Case
    verdict: str
    seconds: float
    cpu: float

    @property
    def status(self) -> str:
        if self.verdict not in _VERDICTS.values():
            return "open"
        return "right" if self.verdict == self.case.expected else "WRONG"


def read(path: Path) -> Iterator[Case]:
    kind = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            truth, statement = line.split(maxsplit=1)
            yield Case(kind, _VERDICTS[truth], statement)


def run(case: Case, seconds: float | None) -> Run:
    """The CPU time is that of both searches, less that of a method which the limit cuts off."""
    start, cpu = time.monotonic(), sum(os.times()[:4])
    verdict = check(case.statement, seconds=seconds).verdict
    return Run(case, verdict, time.monotonic() - start, sum(os.times()[:4]) - cpu)


def summary(runs: Sequence[Run]) -> Iterable[str]:
    kinds = {run.case.kind: [r for r in runs if r.case.kind == run.case.kind] for run in runs}
    for kind, group in {**kinds, "all": runs}.items():
        right = sum(run.status == "right" for run in group)
        median = sorted(run.seconds for run in group)[len(group) // 2]
        yield (
            f"{kind:<12} {right:>3} of {len(group):<3} {right / len(group):>4.0%}"
            f"  median {median:.1f} s  CPU in all {sum(run.cpu for run in group):.0f} s"
        )


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--kind", action="append", help="Only these kinds.")
    parser.add_argument("--at-least", type=int, default=0, help="That must be decided.")
    options, statuses = parser.parse_args(arguments), list[str]()
    for path in options.files:
        runs = []
        for case in read(path):
            if not options.kind or case.kind in options.kind:
                runs.append(last := run(case, options.seconds))
                figures = f"{last.seconds:4.1f} s {last.cpu:4.1f} CPU"
                print(f"{last.status:<5} {figures}  {case.statement}", file=sys.stderr, flush=True)
        print(path.name, *(summary(runs) if runs else ()), sep="\n", flush=True)
        statuses += [run.status for run in runs]
    return int("WRONG" in statuses or statuses.count("right") < options.at_least)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
