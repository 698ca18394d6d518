"""The hand-written Coq files that every replayed derivation needs."""

import re
from functools import cache
from importlib.resources import files

_FOLDER = files("proofs.exporting.coq") / "prelude"


@cache
def texts() -> dict[str, str]:
    names = sorted(entry.name for entry in _FOLDER.iterdir() if entry.name.endswith(".v"))
    return {name: (_FOLDER / name).read_text("utf-8") for name in names}


@cache
def proves(lemma: str) -> bool:
    declaration = re.compile(rf"^(Lemma|Definition) {re.escape(lemma)} ", re.MULTILINE)
    return any(map(declaration.search, texts().values()))
