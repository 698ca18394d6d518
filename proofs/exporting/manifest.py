"""The folder of an export, and the manifest that says what is in it and what is not."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results.exchange import digest, settle
from proofs.results.folder import manifest_name, read_json
from proofs.results.judged import Json
from proofs.results.output import Output

FORMAT = 1
_FILE = {"smtlib": r"[a-z0-9][a-z0-9._-]*\.smt2", "coq": r"[A-Za-z][A-Za-z0-9_]*\.v"}


@dataclass
class Contents:
    texts: dict[str, str] = field(default_factory=dict)
    files: list[Json] = field(default_factory=list)
    not_covered: list[Json] = field(default_factory=list)
    support: list[Json] = field(default_factory=list)  # files that state no claim

    def add(self, file: str, text: str, claim: str, states: str, **more: object) -> Json:
        self.texts[file] = text
        entry = {"file": file, "claim": claim, "states": states, **more}
        self.files.append(entry | {"sha256": digest(text.encode())})
        return self.files[-1]

    def add_support(self, file: str, text: str) -> None:
        self.texts[file] = text
        self.support.append({"file": file, "sha256": digest(text.encode())})

    def omit(self, claim: str | None, what: str, why: str, **more: object) -> None:
        self.not_covered.append({"claim": claim, "what": what, "why": why, **more})


def manifest_path(folder: Path, to: str) -> Path:
    settle(folder)
    return folder / manifest_name(to)


def read_files(folder: Path, to: str, key: str = "files") -> list[Json]:
    """The entries of a manifest. Each names a file directly in the folder."""
    path = manifest_path(folder, to)
    manifest = read_json(path)
    if not (isinstance(manifest, dict) and manifest.get("format") == FORMAT):
        raise InputError(f"{path} is not a manifest of format {FORMAT}")
    files = manifest.get(key, [] if key == "support" else None)
    if not isinstance(files, list):
        raise InputError(f"{path} has no list of files")
    for count, entry in enumerate(files, 1):
        if not (isinstance(entry, dict) and re.fullmatch(_FILE[to], str(entry.get("file")))):
            raise InputError(f"entry {count} of {path} does not name a file of the export")
    return files


def read_missing(folder: Path, to: str) -> list[Json]:
    """The entries of the proved and refuted claims that have no theorem."""
    entries = read_json(manifest_path(folder, to)).get("not_covered")
    listed = (
        (entry for entry in entries if isinstance(entry, dict)) if type(entries) is list else ()
    )
    return [entry for entry in listed if entry.get("verdict") in ("proved", "refuted")]


def reserve(folder: Path, to: str, patterns: Iterable[str]) -> None:
    """Refuse before the work if a file is in the way of those that the export may write."""
    Output(folder, to).reserve(manifest_name(to), *patterns)


def save(folder: Path, to: str, complete: bool, contents: Contents) -> Json:
    manifest = {
        "format": FORMAT,
        "to": to,
        "complete": complete,
        "files": contents.files,
        "support": contents.support,
        "not_covered": contents.not_covered,
    }
    text = json.dumps(manifest, indent=1) + "\n"
    Output(folder, to).write({manifest_name(to): text, **contents.texts})
    return manifest
