"""The folder of a run: results.json, the certificates and the reports."""

import json
import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofs.language.errors import InputError
from proofs.results.judged import Json, certificate_hash
from proofs.results.shape import check_shape

RESULTS = "results.json"


def certificate_path(folder: Path, id: str) -> Path:
    return folder / "certificates" / f"{id}.json"


def prepare(folder: Path) -> None:
    make_writable(folder, folder / "certificates")


def make_writable(*places: Path) -> None:
    """Find out before a long run, not after it, that its results cannot be saved."""
    for place in places:
        try:
            place.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place).close()
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"cannot write to the folder {place}: {cause}") from None


def write_atomically(path: Path, text: str | bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(text if isinstance(text, bytes) else text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def save(folder: Path, results: Json, certificates: Mapping[str, Json]) -> None:
    stale = _certificates_left_over(folder, certificates)
    for id, certificate in certificates.items():
        text = json.dumps(certificate, separators=(",", ":"))
        write_atomically(certificate_path(folder, id), text + "\n")
    write_atomically(folder / RESULTS, json.dumps(results, indent=1, ensure_ascii=False) + "\n")
    for path in stale:
        with suppress(OSError):  # one that stays is harmless: no result holds its hash
            path.unlink()


def _certificates_left_over(folder: Path, current: Mapping[str, Json]) -> list[Path]:
    """The last run's certificates of other claims, where they are still as it wrote them."""
    found = []
    with suppress(InputError):
        for record in read_results(folder / RESULTS)["claims"]:
            path = certificate_path(folder, record["id"])
            with suppress(InputError):
                if record["id"] not in current and (
                    certificate_hash(read_json(path)) == record["certificate_hash"]
                ):
                    found.append(path)
    return found


def locate(given: Path) -> Path:
    """The results file, from its folder or from its own path."""
    return given if os.path.isfile(given) or given.name == RESULTS else given / RESULTS


def read_results(path: Path) -> Json:
    results: Json = read_json(path)
    try:
        check_shape(results)
    except InputError as error:
        raise InputError(f"cannot use {path}: {error}") from None
    return results


def read_json(path: Path) -> Any:
    try:
        # From bytes, json tells UTF-8 from UTF-16, with or without a byte order mark.
        return json.loads(path.read_bytes(), object_pairs_hook=_object, parse_constant=_constant)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text (byte {error.start})") from None
    except ValueError as error:
        raise InputError(f"{path} is cut short or is not JSON: {error}") from None
    except RecursionError:
        raise InputError(f"{path} nests too deeply") from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    """Programs differ on which of two equal keys counts, and only one would be rechecked."""
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"an object has the key {key!r} twice")
        found[key] = value
    return found


def _constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
