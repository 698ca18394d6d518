"""Evidence from earlier runs, under keys of what it depends on. It never holds a verdict."""

import hashlib
import json
import os
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from proofs.language.errors import InputError

FORMAT = 1
_UNUSED_SECONDS = 30 * 24 * 3600
_OWN_FILE = re.compile(r"[0-9a-f]{64}\.(entry|[0-9a-f]{16}\.tmp)")


class Entry(NamedTuple):
    value: Any
    is_earlier: bool  # claims of one run share evidence too, such as a search of their hypotheses


@dataclass(frozen=True)
class Cache:
    """An entry is a header line and a JSON value. One that is damaged counts as absent."""

    folder: Path
    run: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def at(cls, folder: Path) -> "Cache":
        cache = cls(folder.absolute())
        try:
            cache.prepare()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"{folder} cannot be written to: {cause}") from None
        return cache

    def prepare(self) -> None:
        """Make the folder, and clear out what no run has used for a month. Raises OSError."""
        if not self.folder.is_dir():
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        if not os.access(self.folder, os.W_OK):
            raise PermissionError(13, "Permission denied")
        for entry in list(os.scandir(self.folder)):
            with suppress(OSError):
                stale = entry.stat().st_mtime < time.time() - _UNUSED_SECONDS
                if stale and _OWN_FILE.fullmatch(entry.name):
                    os.unlink(entry)

    def get(self, key: str) -> Entry | None:
        """None if there is no sound entry."""
        path = self.folder / f"{key}.entry"
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            header, _, body = path.read_bytes().partition(b"\n")
            run = json.loads(header)["run"]
            if header == _header(key, body, run):
                with suppress(OSError):
                    os.utime(path)
                return Entry(json.loads(body), run != self.run)
        return None

    def put(self, key: str, value: Any) -> None:
        """A full disk costs time in the next run, and no result in this one."""
        body = json.dumps(value, separators=(",", ":")).encode()
        temporary = self.folder / f"{key}.{secrets.token_hex(8)}.tmp"
        with suppress(OSError):
            try:
                temporary.write_bytes(_header(key, body, self.run) + b"\n" + body)
                temporary.replace(self.folder / f"{key}.entry")
            finally:
                temporary.unlink(missing_ok=True)


def _header(key: str, body: bytes, run: str) -> bytes:
    checksum = hashlib.sha256(key.encode() + body).hexdigest()
    return json.dumps({"format": FORMAT, "checksum": checksum, "run": run}).encode()
