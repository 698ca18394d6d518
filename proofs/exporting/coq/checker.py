"""Compiles the exported theorems, and reads what they assume. Coq alone accepts `Admitted`."""

import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from proofs.exporting.coq.derivations.library import SUPPORT
from proofs.exporting.manifest import read_files, read_missing
from proofs.language.errors import InputError
from proofs.results.exchange import digest
from proofs.results.judged import Json

SECONDS = 600.0
# Those of Coq's standard library: the reals, classical logic, choice and extensionality.
AXIOMS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "Classical_Prop.classic",
        "ClassicalEpsilon.constructive_indefinite_description",
        "FunctionalExtensionality.functional_extensionality_dep",
        "PropExtensionality.propositional_extensionality",
    }
)
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_OWN_QUESTION = re.compile(rb"^Print Assumptions \w+\.", re.MULTILINE)
_REQUIRE = re.compile(rb"^Require ([\w ]+)\.$", re.MULTILINE)


def compiler() -> list[str]:
    """Coq is called Rocq from version 9 on."""
    for program, *words in (["rocq", "compile"], ["coqc"]):
        if shutil.which(program):
            return [program, *words, "-q", "-noglob", "-Q", ".", ""]
    raise InputError("this check needs the program coqc or rocq: on Debian, apt-get install coq")


def check(folder: Path, jobs: int, seconds: float = SECONDS, only: Collection[str] = ()) -> Json:
    """With `only`, the theorems of these claims, and all that they rest on."""
    files = read_files(folder, "coq")
    chosen = [entry for entry in files if not only or entry.get("claim") in only]
    if absent := sorted(set(only) - {entry.get("claim") for entry in chosen}):
        raise InputError(f"the export has no theorem for {absent[0]}")
    support = read_files(folder, "coq", "support")
    # A file that is named as one of Coq's own could pass its axioms off as the library's.
    foreign = [entry["file"] for entry in support if entry["file"] not in SUPPORT]
    if foreign := foreign + [entry["file"] for entry in files if not entry["file"][0].islower()]:
        raise InputError(f"the manifest lists {foreign[0]}, which no export writes")
    listed = {entry["file"][:-2]: entry.get("sha256") for entry in [*files, *support]}
    missing = [] if only else read_missing(folder, "coq")
    with tempfile.TemporaryDirectory() as place, ThreadPoolExecutor(jobs) as pool:
        build = _Build(Path(place), seconds)
        for entry in chosen:
            build.fetch(folder, entry["file"][:-2], listed)
        files = [entry for entry in files if entry["file"][:-2] in build.needs]
        build.compile(pool, jobs)
        groups: dict[frozenset[str], list[Json]] = defaultdict(list)
        for entry in files:
            if not all(_NAME.fullmatch(str(name or "")) for name in _theorems(entry)):
                build.faults[entry["file"][:-2]] = "the manifest names no theorem"
            elif entry["file"][:-2] not in build.faults:
                groups[AXIOMS | {f"Cited.{name}" for name in entry.get("cites", [])}].append(entry)
        list(pool.map(build.question, groups.values(), groups))
    faults = ((entry["file"], build.faults.get(entry["file"][:-2])) for entry in files)
    failed = [{"file": file, "why": why} for file, why in faults if why]
    return {
        "total": len(files) + len(missing),
        "confirmed": len(files) - len(failed),
        "open": [{"file": entry.get("claim"), "why": entry.get("why")} for entry in missing],
        "failed": failed,
        "cited": sorted(name.removeprefix("Cited.") for name in build.assumed - AXIOMS),
    }


def _theorems(entry: Json) -> list[str]:
    return [entry.get("theorem", ""), *filter(None, [entry.get("defined")])]


class _Build:
    """A copy of the files, so that the export stays as it is. A module is a file without `.v`."""

    def __init__(self, place: Path, seconds: float) -> None:
        self.place, self.seconds, self.command = place, seconds, compiler()
        self.needs: dict[str, set[str]] = {}
        self.faults: dict[str, str] = {}
        self.assumed: set[str] = set()  # by the theorems that are confirmed
        self._causes: dict[str, str] = {}  # the module whose fault stops one that needs it

    def fetch(self, folder: Path, module: str, listed: Mapping[str, str | None]) -> None:
        waiting = {module}
        while waiting := waiting - self.needs.keys():
            module, text = waiting.pop(), b""
            try:
                text = (folder / f"{module}.v").read_bytes()
                if listed[module] not in (None, digest(text)):
                    self.faults[module] = "it was edited after the export"
            except OSError as error:
                self.faults[module] = f"it cannot be read: {error.strerror}"
            # The question is ours, so that a file cannot dodge it. Asking twice would take longer.
            (self.place / f"{module}.v").write_bytes(_OWN_QUESTION.sub(b"", text))
            self.needs[module] = listed.keys() & b" ".join(_REQUIRE.findall(text)).decode().split()
            waiting |= self.needs[module]

    def compile(self, pool: ThreadPoolExecutor, jobs: int) -> None:
        order = TopologicalSorter(self.needs)
        try:
            order.prepare()
        except CycleError as error:
            raise InputError(f"{error.args[1][0]}.v requires itself") from None
        ready, running = list[str](), dict[Future[None], str]()
        while order.is_active():
            # The longest first, to keep the cores busy to the end.
            ready = sorted([*ready, *order.get_ready()], key=self._length)
            while ready and len(running) < jobs:
                module = ready.pop()
                running[pool.submit(self._compile, module)] = module
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                done.result()
                order.done(running.pop(done))

    def _length(self, module: str) -> tuple[bool, int]:
        """The prelude comes before all else, as nearly all else waits for it."""
        return module[0].isupper(), (self.place / f"{module}.v").stat().st_size

    def _compile(self, module: str) -> None:
        if broken := sorted(need for need in self.needs[module] if need in self.faults):
            self._causes[module] = cause = self._causes.get(broken[0], broken[0])
            self.faults[module] = f"it needs {cause}.v, and {self.faults[cause]}"
        elif module not in self.faults and (fault := self._run(module)):
            self.faults[module] = fault

    def _run(self, module: str) -> str:
        command = [*self.command, f"{module}.v"]
        try:
            ran = subprocess.run(command, cwd=self.place, capture_output=True, timeout=self.seconds)
        except subprocess.TimeoutExpired:
            return f"it takes Coq more than the time limit of {self.seconds:g} s"
        complaint = ran.stderr.decode(errors="replace")
        error = " ".join(complaint[max(complaint.rfind('File "'), 0) :].split())
        return f"it does not compile: {error[:300]}" if ran.returncode else ""

    def question(self, entries: Sequence[Json], allowed: frozenset[str]) -> None:
        """Coq reads all that a theorem rests on to answer, so it is asked of many at once."""
        modules = [entry["file"][:-2] for entry in entries]
        name = f"Question'{modules[0]}"
        pairs = zip(modules, entries, strict=True)
        mentions = "".join(f"let _ := @{m}.{name} in\n" for m, e in pairs for name in _theorems(e))
        (self.place / f"{name}.v").write_text(
            f"Require {' '.join(modules)}.\nDefinition all' := {mentions}tt.\n"
            f'Redirect "{name}" Print Assumptions all\'.\n'
        )
        if not (fault := self._run(name)):
            answer = (self.place / f"{name}.out").read_text("utf-8", "replace")
            if foreign := sorted(_assumptions(answer) - allowed):
                fault = f"it assumes {', '.join(foreign)}"
            else:
                self.assumed.update(_assumptions(answer))
        if fault and entries[1:]:
            self.question(entries[: len(entries) // 2], allowed)
            self.question(entries[len(entries) // 2 :], allowed)
        elif fault:
            self.faults[modules[0]] = fault


def _assumptions(answer: str) -> set[str]:
    """Each starts a line, and what follows it on later lines is indented."""
    lines = set(answer.splitlines()) - {"Axioms:", "Closed under the global context"}
    return {line.split()[0] for line in lines if line[:1].strip()}
