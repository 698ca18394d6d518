"""A user's file, as bytes and as text."""

import unicodedata
from functools import cached_property
from pathlib import Path

from proofs.language.errors import InputError

# Left to choose among all encodings, a detector garbles the labels of most short files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Source:
    def __init__(self, path: Path, megabytes: int = 64, name: str = "") -> None:
        self.name = name or str(path)  # for messages
        self.notes: list[str] = []  # what was assumed to get the text
        try:
            with path.open("rb") as file:
                self.data = file.read((megabytes << 20) + 1)
        except OSError as error:
            raise InputError(f"cannot read {self.name}: {error.strerror}") from None
        if len(self.data) > megabytes << 20:
            raise InputError(f"{self.name} is past the limit of {megabytes} MB")

    @cached_property
    def text(self) -> str:
        """With every line ending as \\n."""
        from chardet import detect

        found = detect(self.data, include_encodings=_ENCODINGS, max_bytes=len(self.data) + 1)
        encoding, refusal = found["encoding"], f"{self.name} is not text: save it as UTF-8"
        try:
            if encoding is None or "\0" in (text := self.data.decode(encoding)):
                raise InputError(refusal)
        except UnicodeDecodeError:
            raise InputError(refusal) from None
        if not (encoding.lower().startswith("utf") or text.isascii()):
            self.notes.append(f"{Path(self.name).name} is not UTF-8, and was read as Windows-1252.")
        return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
