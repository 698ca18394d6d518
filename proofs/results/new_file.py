"""Writes one file that becomes the user's to edit. It replaces nothing, and appears whole."""

import os
import secrets
import tempfile
from pathlib import Path

from proofs.language.errors import InputError
from proofs.processes.interrupts import deferred_interrupts


def reserve_new(path: Path) -> None:
    """Refuse before the work what `write_new` would refuse after it. This makes no folder."""
    try:
        path.lstat()
    except FileNotFoundError:
        folder = next(parent for parent in path.parents if os.path.lexists(parent))
    except OSError as error:
        raise _unwritable(path, error) from None
    else:
        raise _taken(path)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(path, error) from None


def write_new(path: Path, text: str) -> None:
    draft = path.with_name(f".proofs-{secrets.token_hex(8)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with deferred_interrupts(resend=True):
            try:
                with draft.open("xb") as file:
                    file.write(text.encode())
                    file.flush()
                    os.fsync(file.fileno())
                _rename_new(draft, path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _taken(path) if os.path.lexists(path) else _unwritable(path, error) from None


def _rename_new(draft: Path, path: Path) -> None:
    """A link fails if the name is taken, where a rename would replace the file."""
    try:
        os.link(draft, path)
    except OSError:  # some file systems have no links
        path.open("xb").close()
        draft.replace(path)


def _taken(path: Path) -> InputError:
    return InputError(f"{path} exists, and is never replaced: move it away, or give another name")


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror}")
