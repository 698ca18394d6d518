"""From a saved folder to the files for another prover."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from proofs.language.errors import InputError

TARGETS = ("smtlib", "coq")


class NotConfirmed(InputError):
    """The saved results do not recheck, so nothing is exported."""

    def __init__(self, path: Path, problems: list[str]) -> None:
        more = f" (and {len(problems) - 1} more; `proofs recheck` lists them)"
        super().__init__(f"{path} does not recheck: {problems[0]}{more * (len(problems) > 1)}")
        self.problems = problems


def default_folder(given: Path, to: str) -> Path:
    from proofs.results.folder import locate

    return locate(given).parent / to


def export(
    folder: str | os.PathLike[str],
    to: str,
    out: str | os.PathLike[str] | None = None,
    *,
    progress: Callable[[str], None] = lambda doing: None,
) -> dict[str, Any]:
    """Recheck saved results, write their evidence for `smtlib` or `coq`, and return the manifest.

    The files go to `out`, by default the subfolder that is named as the target.
    """
    from proofs.exporting import manifest
    from proofs.results.folder import locate, read_results

    if to not in TARGETS:
        raise InputError(f"cannot export to {to!r}: choose {' or '.join(TARGETS)}")
    path = locate(Path(folder))
    results = read_results(path)
    place = default_folder(Path(folder), to) if out is None else Path(out)
    ids = [claim["id"] for claim in results["claims"]]
    if to == "smtlib":
        from proofs.exporting.smtlib.files import query_files

        manifest.reserve(place, to, [f"{id}-[0-9][0-9][0-9][0-9].smt2" for id in ids])
        contents = query_files(results, _replay(path, progress))
    else:
        from proofs.exporting.coq.files import file_patterns, theorem_files

        manifest.reserve(place, to, file_patterns(ids))
        _replay(path, progress)
        contents = theorem_files(path.parent, results, progress)
    return manifest.save(place, to, results["complete"], contents)


def _replay(path: Path, progress: Callable[[str], None]) -> dict[str, list[str]]:
    """The queries on which z3 is trusted, by claim."""
    from proofs.results.recheck import recheck
    from proofs.results.replaying import Found

    queries: dict[str, list[str]] = {}

    def replayed(id: str, claim: Found) -> None:
        queries[id] = claim.queries
        progress(f"replayed {id}")

    found = recheck(path, replayed=replayed)
    if not found["confirmed"]:
        of_claims = [f"{c['id']}: {problem}" for c in found["claims"] for problem in c["problems"]]
        raise NotConfirmed(path, found["problems"] + of_claims)
    return queries
