"""The folder of an export, and the manifest that says what is in it and what is not."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results.folder import read_json, write_atomically
from proofs.results.judged import Json

FORMAT = 1
_FILE = {"smtlib": r"[a-z0-9][a-z0-9._-]*\.smt2", "coq": r"[A-Za-z][A-Za-z0-9_]*\.v"}


@dataclass
class Contents:
    texts: dict[str, str] = field(default_factory=dict)
    files: list[Json] = field(default_factory=list)
    not_covered: list[Json] = field(default_factory=list)

    def add(self, file: str, text: str, claim: str, states: str, **more: object) -> Json:
        self.texts[file] = text
        entry = {"file": file, "claim": claim, "states": states, **more}
        self.files.append(entry | {"sha256": _digest(text.encode())})
        return self.files[-1]

    def omit(self, claim: str | None, what: str, why: str) -> None:
        self.not_covered.append({"claim": claim, "what": what, "why": why})


def manifest_path(folder: Path, to: str) -> Path:
    return folder / f"manifest.{to}.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_files(folder: Path, to: str) -> list[Json]:
    """The entries of a manifest. Each names a file directly in the folder."""
    path = manifest_path(folder, to)
    manifest = read_json(path)
    if not (isinstance(manifest, dict) and manifest.get("format") == FORMAT):
        raise InputError(f"{path} is not a manifest of format {FORMAT}")
    files = manifest.get("files")
    if not isinstance(files, list):
        raise InputError(f"{path} has no list of files")
    for count, entry in enumerate(files, 1):
        if not (isinstance(entry, dict) and re.fullmatch(_FILE[to], str(entry.get("file")))):
            raise InputError(f"entry {count} of {path} does not name a file of the export")
    return files


def save(folder: Path, to: str, complete: bool, contents: Contents) -> Json:
    earlier: list[Json] = []
    with suppress(InputError):
        earlier = read_files(folder, to)
    for file, text in contents.texts.items():
        try:
            (folder / file).write_bytes(text.encode())
        except OSError as error:
            raise InputError(f"cannot write {folder / file}: {error.strerror}") from None
    manifest = {
        "format": FORMAT,
        "to": to,
        "complete": complete,
        "files": contents.files,
        "not_covered": contents.not_covered,
    }
    write_atomically(manifest_path(folder, to), json.dumps(manifest, indent=1) + "\n")
    for entry in earlier:  # what the last export wrote goes, unless someone has edited it
        with suppress(OSError):
            path = folder / entry["file"]
            if path.name not in contents.texts and _digest(path.read_bytes()) == entry.get(
                "sha256"
            ):
                path.unlink()
    return manifest
