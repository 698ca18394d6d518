"""Each speed target beside its baseline, with peak memory.

Run it on an idle machine as `python -m benchmarks.speed [GROUP...]`. It works in a copy of the
project, compiled as pip would leave it, and exits with 1 if a target is missed.
"""

import compileall
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks import edit_loop, exact
from benchmarks.running import ROOT, Row, Run, proofs, python, released

PACKAGES = ("proofs", "lemmas", "solvers", "surrogates", "reports", "benchmarks")
INEQUALITY = "all(x**4 + y**4 + 2 >= 4*x*y for x in reals for y in reals)"
# One step of a proof is written in another way.
EDIT = "lemmas/jaccard/minhash.py", '"... == m"', '"... == 1 * m"'
GENERATED = """
from proofs import Lemma, auto, enumeration

claims = []
for i in range({count}):
    claim = Lemma(
        f"generated.{{i}}",
        statement=f"all(n**2 + {{i}} * n >= n for n in naturals)",
        checks=[enumeration(n=range(3))],
    )
    used = [earlier.at(n="n") for earlier in claims[i // 2 : i // 2 + 1] + claims[-1:]]
    claim.proof(lambda p: p.conclude(by=auto(*used)))
    claims.append(claim)
"""


def verification(folder: Path) -> Iterator[Row]:
    command = ("verify", "all", "--json", "--jobs")
    two = proofs(folder, *command, "2")
    yield Row(
        "`verify all`, cold, 2 jobs",
        two.seconds,
        two.megabytes,
        f"{two.cpu:.0f} s of CPU",
        "90 s and 1 GB a process",
        two.seconds <= 90 and two.megabytes <= 1024,
    )
    one = proofs(folder, *command, "1", "--no-cache")
    ratio = one.seconds / two.seconds
    yield Row(
        "The same, 1 job",
        one.seconds,
        one.megabytes,
        f"2 jobs are {ratio:.2f}× as fast",
        "1.6×",
        ratio >= 1.6,
    )
    recheck = proofs(folder, "recheck", "build/verification")
    for work in ("The same again, 2 jobs", "After editing one lemma, 2 jobs"):
        if "editing" in work:
            path, old, new = folder / EDIT[0], *EDIT[1:]
            assert old in path.read_text()
            path.write_text(path.read_text().replace(old, new, 1))
        warm = proofs(folder, *command, "2")
        gathered: dict[str, list[str]] = json.loads(warm.out)["stages"]["gathered"]
        stages = [stage for listed in gathered.values() for stage in listed]
        searches = sum(stage.startswith("searching") for stage in stages)
        yield Row(
            f"{work}. Searches repeated: {searches}. Other stages: {len(stages) - searches}",
            warm.seconds,
            warm.megabytes,
            f"`recheck`: {recheck.seconds:.1f} s. In CPU, {warm.cpu / recheck.cpu:.2f}× that",
            "No search, and 1.2× `recheck`",
            not searches and warm.seconds <= 1.2 * recheck.seconds,
        )


def beside_release(folder: Path) -> Iterator[Row]:
    """On the claims of version 0.1.0, with what they now use. Each version has its own proofs."""
    old, out = released(folder), "build/compared"
    listed = [json.loads(proofs(each, "list", "--json").out)["claims"] for each in (old, folder)]
    then, now = ({claim["id"] for claim in claims} for claims in listed)
    verify = ("verify", *sorted(then & now), "--no-cache", "--jobs", "2", "--out", out)
    for work, command, target, most in (
        (f"`verify` of the {len(then & now)} claims of 0.1.0, cold, 2 jobs", verify, "1.5×", 1.5),
        ("`recheck` of these, on all cores", ("recheck", out), "A third", 1 / 3),
    ):
        before, run = (proofs(each, *command) for each in (old, folder))
        ratio = run.seconds / before.seconds
        baseline = f"Version 0.1.0: {before.seconds:.1f} s, so {ratio:.2f}× that"
        yield Row(work, run.seconds, run.megabytes, baseline, target, ratio <= most)
    was, size = (
        sum(path.stat().st_size for path in (each / out / "certificates").iterdir()) / 2**20
        for each in (old, folder)
    )
    baseline = f"Version 0.1.0: {was:.1f} MB, so {size / was:.2f}× that"
    yield Row(f"Their certificates: {size:.1f} MB", 0, 0, baseline, "3×", size <= 3 * was)


def start_up(folder: Path) -> Iterator[Row]:
    def median(work: Callable[[], Run]) -> Run:
        return sorted(work() for _ in range(5))[2]

    bare = median(lambda: python(folder, "-c", "pass"))
    for work, arguments, target in (
        ("`--help`", ["--help"], 0.3),
        ("`check` of x⁴ + y⁴ + 2 ≥ 4xy", ["check", INEQUALITY], 1.5),
    ):
        run = median(lambda arguments=arguments: proofs(folder, *arguments))  # type: ignore[misc]
        baseline = f"Python alone: {bare.seconds:.2f} s"
        yield Row(work, run.seconds, run.megabytes, baseline, f"{target} s", run.seconds <= target)


def exact_arithmetic(folder: Path) -> Iterator[Row]:
    for measure in exact.ROWS:
        code = f"import json, benchmarks.exact as e; print(json.dumps(e.{measure.__name__}()))"
        run = python(folder, "-c", f"from proofs.processes.tuning import tune; tune(); {code}")
        row: dict[str, Any] = json.loads(run.out)
        baseline = f"{row['baseline']}: {row['baseline_seconds']:.2f} s"
        yield Row(row["work"], row["seconds"], run.megabytes, baseline, row["target"], row["met"])


def growth(folder: Path) -> Iterator[Row]:
    runs = []
    for count in (300, 3000):
        (folder / "generated.py").write_text(GENERATED.format(count=count))
        runs.append(proofs(folder, "verify", "generated.py", "--no-cache", "--jobs", "2"))
    small, large = runs
    yield Row(
        "3,000 generated lemmas, each using two earlier ones",
        large.seconds,
        large.megabytes,
        f"300 of them: {small.seconds:.1f} s, {small.megabytes:.0f} MB",
        "Linear, taken as at most 12× in time and in memory",
        large.seconds <= 12 * small.seconds and large.megabytes <= 12 * small.megabytes,
    )


GROUPS = {
    "verify": verification,
    "release": beside_release,
    "loop": edit_loop.rows,
    "start": start_up,
    "exact": exact_arithmetic,
    "growth": growth,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"there is no group {min(unknown)}: use {', '.join(GROUPS)}")
    met = True
    print("| Work | Seconds | Peak MB | Baseline | Target | Met |\n" + "|---" * 6 + "|", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for package in PACKAGES:
            shutil.copytree(ROOT / package, folder / package)
        compileall.compile_dir(folder, quiet=1)
        for row in (row for group in names or GROUPS for row in GROUPS[group](folder)):
            measured = (f"{row.seconds:.3g}", f"{row.megabytes:.0f}") if row.seconds else ("", "")
            cells = (row.work, *measured, row.baseline)
            print(f"| {' | '.join(cells)} | {row.target} | {'yes' if row.met else 'no'} |")
            sys.stdout.flush()
            met &= row.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
