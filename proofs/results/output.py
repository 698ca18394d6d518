"""The one way to write to a user's folder. It replaces only what we wrote and nobody has edited."""

import fnmatch
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results import exchange
from proofs.results.exchange import Digests, digest, digest_at
from proofs.results.folder import read_json
from proofs.results.unrecorded import recognised

FORMAT = 1
Files = Mapping[str, str | bytes]
# Where the exports of results lie, which go when the results do.
_EXPORTS = [(place, to) for to in ("smtlib", "coq") for place in ("", f"{to}/")]


class InTheWay(InputError):
    """A file that is not ours to replace."""


@dataclass(frozen=True)
class Output:
    """The files of one `kind` in a folder: "results", "experiment", "smtlib" or "coq".

    A write replaces all of them, unless it is `adding` to them as `report` does.
    """

    folder: Path
    kind: str
    adding: bool = False

    def reserve(self, *patterns: str) -> None:
        """Find out before the work, not after it, that files with such names cannot be saved."""
        self._make_folder()
        with exchange.opened(self.folder):
            places = set(map(os.path.dirname, patterns))
            found = (path for place in places for path in (self.folder / place).glob("*"))
            present = [path.relative_to(self.folder).as_posix() for path in found]
            self._replaced([n for each in patterns for n in fnmatch.filter(present, each)], places)

    def write(self, files: Files) -> list[Path]:
        """The first file is the first to go and the last to appear."""
        new = {
            name: text if isinstance(text, bytes) else text.encode(errors="backslashreplace")
            for name, text in reversed(list(files.items()))
        }
        digests = {name: digest(content) for name, content in new.items()}
        self._make_folder()
        with exchange.opened(self.folder):
            old = self._replaced(files, set(map(os.path.dirname, files)))
            old = {
                name: known or _if_same(self.folder, name, digests) for name, known in old.items()
            }
            listed = (_written(self.folder, self.kind) if self.adding else {}) | digests
            record = json.dumps({"format": FORMAT, "files": listed}, indent=1, sort_keys=True)
            exchange.exchange(self.folder, old, {_record(self.kind): f"{record}\n".encode(), **new})
        return [self.folder / name for name in files]

    @contextmanager
    def rescuing(self, files: Files) -> Iterator[None]:
        """If a file got in the way during a long run, its results go to a new folder."""
        try:
            yield
        except InTheWay as error:
            spare = exchange.unused(self.folder, "new")
            Output(spare, self.kind).write(files)
            raise InputError(f"{error}. The new results are in {spare}") from None

    def clear(self) -> bool:
        """Remove the files, if there is a record of them."""
        with exchange.opened(self.folder):
            if recorded := (self.folder / _record(self.kind)).exists():
                exchange.exchange(self.folder, self._replaced((), set()), {})
        return recorded

    def _make_folder(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"cannot write to the folder {self.folder}: {cause}") from None

    def _replaced(self, names: Iterable[str], places: set[str]) -> Digests:
        """The files that have to go, if those with these names are to be written."""
        ours = _written(self.folder, self.kind)
        going: Digests = {name: ours.get(name, "") for name in names}
        records = [_record(self.kind)]
        if not self.adding:
            going |= ours
            for place, to in _EXPORTS if self.kind == "results" else ():
                if place:
                    exchange.settle(self.folder / place)
                going |= {
                    place + n: known for n, known in _written(self.folder / place, to).items()
                }
                records.append(place + _record(to))
        going |= {name: digest_at(self.folder / name) or None for name in records}
        going = {
            name: known for name, known in going.items() if os.path.lexists(self.folder / name)
        }
        for place in sorted({"", *places, *map(os.path.dirname, going)}):
            _need_writable(self.folder / place, is_inner=bool(place))
        faults = [
            f"{self.folder / name} " + ("was edited" if known else "was not written by proofs")
            for name, known in going.items()
            if known == "" or (known and known != digest_at(self.folder / name))
        ]
        if faults:
            more = f", and {len(faults) - 3} more" * (len(faults) > 3)
            raise InTheWay(
                f"{', '.join(faults[:3])}{more}. Nothing was replaced: "
                f"move {'them' if faults[1:] else 'it'} away, or use another folder"
            )
        return going


def _record(kind: str) -> str:
    return f".proofs-{kind}.json"


def _written(folder: Path, kind: str) -> Digests:
    """The files that we wrote there last."""
    with suppress(InputError, LookupError, TypeError):
        record = read_json(folder / _record(kind))
        if record["format"] == FORMAT and exchange.is_digests(record["files"]):
            return dict(record["files"])
    return recognised(folder, kind)


def _if_same(folder: Path, name: str, new: Mapping[str, str]) -> str | None:
    """A file that is written again as it is holds no edit."""
    return new[name] if name in new and digest_at(folder / name) == new[name] else None


def _need_writable(place: Path, is_inner: bool) -> None:
    if is_inner and place.is_symlink():
        raise InTheWay(f"cannot write to the folder {place}: it is a link")
    try:
        if os.path.lexists(place):
            tempfile.TemporaryFile(dir=place).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, NotADirectoryError) else error.strerror
        raise InputError(f"cannot write to the folder {place}: {cause}") from None
