"""Exchanges some files of a folder for others: all of them, or none.

The new files are written to a staging folder, and one rename of it commits them. From then on
files are only moved: the old ones out, and then the new ones in, so that the two never mix.
If the process dies on the way, the next one to open the folder finishes the moves.
"""

import hashlib
import itertools
import json
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from proofs.language.errors import InputError
from proofs.language.syntax import printable
from proofs.processes.interrupts import deferred_interrupts

FORMAT = 1
_STAGING, _PENDING, _PLAN = ".proofs-staging", ".proofs-pending", "plan.json"
_NAME = re.compile(r"((certificates|smtlib|coq)/)?(\.proofs-[a-z]+\.json|\w[\w.-]*)")

# By name, the digest at which a file may be deleted. With any other, or with None, it is kept.
Digests = dict[str, str | None]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_at(path: Path) -> str:
    """Empty for a link, a folder, or whatever else we cannot have written."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return digest(path.read_bytes())
    return ""


def is_digests(value: Any) -> bool:
    """A folder may come from anybody, so no name in it may lead elsewhere."""
    return isinstance(value, dict) and all(
        _NAME.fullmatch(name) and isinstance(known, str | None) for name, known in value.items()
    )


def unused(folder: Path, name: str) -> Path:
    paths = (folder / (name if n == 1 else f"{name}-{n}") for n in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def opened(folder: Path) -> Iterator[None]:
    """Within the block no exchange is under way in the folder, and no other process starts one."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network file systems have no such lock
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        if os.path.lexists(folder / _PENDING):
            with _failing(f"finish the save that was cut short in {folder}"):
                _move(folder, *_plan(folder / _PENDING))
        yield


def settle(folder: Path) -> None:
    """For a reader of the folder."""
    if os.path.lexists(folder / _PENDING):
        with opened(folder):
            pass


def exchange(folder: Path, old: Digests, new: Mapping[str, bytes]) -> None:
    """Within `opened`. The last of `new` is the last to appear."""
    staging, digests = folder / _STAGING, {name: digest(content) for name, content in new.items()}
    plan = json.dumps({"format": FORMAT, "old": old, "new": digests}).encode()
    files = {staging / _PLAN: plan} | {staging / "new" / name: new[name] for name in new}
    try:
        with _failing(f"write to {folder}"):
            shutil.rmtree(staging, ignore_errors=True)  # of a process that died before its commit
            staging.mkdir()
            for path, content in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            for path in files:
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
            with deferred_interrupts(resend=True):
                staging.rename(folder / _PENDING)
                _move(folder, old, list(new), abandon=True)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _failing(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise InputError(f"cannot {doing}: {error.strerror}{place}") from None


def _plan(pending: Path) -> tuple[Digests, list[str]]:
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        plan = json.loads((pending / _PLAN).read_bytes())
        if plan["format"] == FORMAT and is_digests(plan["old"]) and is_digests(plan["new"]):
            parents = {(pending.parent / name).parent for name in (*plan["old"], *plan["new"])}
            places = [*(parents - {pending.parent}), pending, *pending.rglob("*")]
            if not any(map(Path.is_symlink, places)):
                return plan["old"], list(plan["new"])
    raise InputError(f"{pending} is damaged. It holds the files of a save that was cut short")


def _move(folder: Path, old: Digests, new: list[str], abandon: bool = False) -> None:
    """If a move fails, those before it are undone. To `abandon` is to drop the new files then."""
    pending, kept = folder / _PENDING, unused(folder, "previous")
    waiting = [name for name in new if (pending / "new" / name).exists()]
    done: list[tuple[Path, Path]] = []

    def move(source: Path, target: Path) -> None:
        if os.path.lexists(source) and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            done.append((source, target))

    try:
        for name in old if waiting == new else ():
            move(folder / name, pending / "old" / name)
        for name in waiting:
            move(folder / name, kept / name)  # somebody made it after the process died
            move(pending / "new" / name, folder / name)
        for name, known in old.items():
            if digest_at(pending / "old" / name) != known:
                move(pending / "old" / name, unused((kept / name).parent, Path(name).name))
    except OSError:
        for source, target in reversed(done):
            target.rename(source)
        if abandon:
            pending.rename(folder / _STAGING)
        raise
    shutil.rmtree(folder / _STAGING, ignore_errors=True)
    shutil.rmtree(pending.rename(folder / _STAGING), ignore_errors=True)
    for emptied in {(folder / name).parent for name in old} - {folder}:
        with suppress(OSError):
            emptied.rmdir()
    if kept.exists():
        note = f"The earlier files are kept in {kept}, since they may hold edits."
        logging.getLogger("proofs").warning(printable(note))
