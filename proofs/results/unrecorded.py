"""Our files in a folder with no record of them, as version 0.1.0 saved it."""

import os
from contextlib import suppress
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results.exchange import Digests, digest_at, is_digests
from proofs.results.folder import (
    EXPERIMENT,
    RESULTS,
    certificate_name,
    manifest_name,
    read_json,
    read_results,
)
from proofs.results.judged import certificate_hash

_MARKS = {
    ".html": b"content=\"default-src 'none'; style-src 'unsafe-inline'",
    ".tex": rb"\reportragged",
    ".svg": b"<title>Where each report is optimal</title>",
    ".pdf": b"/Producer (pdfTeX",
}
_REPORTS = ("report.html", "report.tex", "report.pdf", "appendix.tex", "cells.svg")


def recognised(folder: Path, kind: str) -> Digests:
    """No file may be deleted, as an edit could go unseen. One that is seen to be edited says so."""
    with suppress(InputError, LookupError, TypeError):
        found = _listed(folder, kind)
        if is_digests(found):
            return found
    return {}


def _listed(folder: Path, kind: str) -> Digests:
    if kind == "results":
        found: Digests = {RESULTS: None, **_marked(folder, *_REPORTS)}
        for claim in read_results(folder / RESULTS)["claims"]:
            found[name := certificate_name(claim["id"])] = "edited"
            with suppress(InputError):
                if certificate_hash(read_json(folder / name)) == claim["certificate_hash"]:
                    found[name] = None
        return found
    if kind == "experiment":
        record = read_json(folder / EXPERIMENT)
        reports = _marked(folder, "experiment.html", "experiment.tex", "experiment.pdf")
        is_ours = record["format"] == 1 and record["experiment"] in ("ordinal", "jaccard")
        return {EXPERIMENT: None, **reports} if is_ours else {}
    manifest = read_json(folder / manifest_name(kind))
    files = {
        entry["file"]: None if digest_at(folder / entry["file"]) == entry["sha256"] else "edited"
        for entry in [*manifest["files"], *manifest.get("support", [])]
        if os.path.basename(entry["file"]) == entry["file"]
    }
    return {manifest_name(kind): None, **files} if manifest["to"] == kind else {}


def _marked(folder: Path, *names: str) -> Digests:
    found: Digests = {}
    for name in filter(lambda name: (folder / name).is_file(), names):
        with suppress(OSError):
            content, suffix = (folder / name).read_bytes(), Path(name).suffix
            # A PDF that the user compiled has an id, which ours leave out.
            if _MARKS[suffix] in content and not (suffix == ".pdf" and b"/ID [" in content):
                found[name] = None
    return found
