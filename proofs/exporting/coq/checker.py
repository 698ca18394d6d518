"""Compiles the exported theorems, and reads what each assumes. coqc alone accepts `Admitted`."""

import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from proofs.exporting.manifest import read_files
from proofs.language.errors import InputError
from proofs.results.judged import Json

SECONDS = 600.0
# All that Coq's own library of the reals rests on.
AXIOMS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "FunctionalExtensionality.functional_extensionality_dep",
        "Classical_Prop.classic",
    }
)
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_OWN_QUESTION = re.compile(rb"^Print Assumptions \w+\.", re.MULTILINE)


def check(folder: Path, jobs: int, seconds: float = SECONDS) -> Json:
    if shutil.which("coqc") is None:
        raise InputError("this check needs the program coqc: on Debian, apt-get install coq")
    files = read_files(folder, "coq")
    with ThreadPoolExecutor(jobs) as pool:
        faults = list(pool.map(partial(_fault, folder, seconds), files))
    failed = [{"file": f["file"], "why": why} for f, why in zip(files, faults, strict=True) if why]
    return {
        "total": len(files),
        "confirmed": len(files) - len(failed),
        "open": [],
        "failed": failed,
    }


def _fault(folder: Path, seconds: float, entry: Json) -> str:
    """What is wrong with a file, if anything."""
    name, theorem = entry["file"], str(entry.get("theorem", ""))
    if not _NAME.fullmatch(theorem):
        return "the manifest names no theorem"
    try:
        text = (folder / name).read_bytes()
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    with tempfile.TemporaryDirectory() as place:
        # The question is ours, so that a file cannot dodge it. Asking twice would take longer.
        question = f'\nRedirect "assumptions" Print Assumptions {theorem}.\n'
        Path(place, name).write_bytes(_OWN_QUESTION.sub(b"", text) + question.encode())
        command = ["coqc", "-q", "-noglob", name]
        try:
            ran = subprocess.run(command, cwd=place, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            return f"coqc passed the time limit of {seconds:g} s"
        if ran.returncode:
            complaint = " ".join(ran.stderr.decode(errors="replace").split())
            return f"it does not compile: {complaint[:300]}"
        answer = Path(place, "assumptions.out").read_text("utf-8", "replace")
    foreign = sorted(_assumptions(answer) - AXIOMS)
    return f"it assumes {', '.join(foreign)}" if foreign else ""


def _assumptions(answer: str) -> set[str]:
    """Each starts a line, and what follows it on later lines is indented."""
    lines = set(answer.splitlines()) - {"Axioms:", "Closed under the global context"}
    return {line.split()[0] for line in lines if line[:1].strip()}
