"""The names of the files in a saved folder, and how they are read."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from proofs.language.errors import InputError
from proofs.language.syntax import composed, folded
from proofs.results.exchange import settle
from proofs.results.judged import Json
from reports.results import ResultsError, read

RESULTS, EXPERIMENT = "results.json", "experiment.json"


def certificate_name(id: str) -> str:
    return f"certificates/{id}.json"


def certificate_path(folder: Path, id: str) -> Path:
    return folder / certificate_name(id)


def manifest_name(to: str) -> str:
    return f"manifest.{to}.json"


def locate(given: Path, name: str = RESULTS) -> Path:
    """The results file, from its folder or from its own path. The folder is then whole."""
    path = given if os.path.isfile(given) or given.name in (RESULTS, name) else given / name
    settle(path.parent)
    return path


def read_results(path: Path) -> Json:
    results: Json = read_json(path)
    try:
        read(results)
    except ResultsError as error:
        raise InputError(f"cannot use {path}: {error}") from None
    for record in results["claims"] if "planned" not in results else ():
        record["statement"] = _as_judged(record["statement"])
    return results


def _as_judged(statement: str) -> str:
    """Version 0.1.0 read ℓ as l, and ϵ as ε. Where that merged no names, its evidence holds."""
    names = set(re.findall(r"\w+", composed(statement)))
    return folded(statement) if len(set(map(folded, names))) == len(names) else statement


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
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the key {key!r} twice")
    return found


def _constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
