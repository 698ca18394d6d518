"""`proofs verify --watch`: one warm process, which verifies again at each save."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import watchfiles

from proofs.authoring.catalogue import is_file
from proofs.authoring.reloading import Sources
from proofs.cli.verify import Command, warn, wrote
from proofs.console.findings import print_claims, summary
from proofs.console.terminal import complain, counted, say, say_lines
from proofs.language.errors import InputError
from proofs.processes.interrupts import deferred_interrupts
from proofs.processes.local import import_ahead
from proofs.runner.memory import Memory
from proofs.runner.verification import Verification
from reports.verdicts import fell_short

_QUIET = 20  # milliseconds after which a save counts as finished
_LOOK = 0.25  # seconds between looks for a save, while claims are being verified
_WARM = 12  # claims whose steps are made ready for an edit. For others the first edit takes longer


class _Saves:
    """The Python files that have been saved. It watches folders, as editors replace a file."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.waiting = sources, set[Path]()
        self._folders: set[Path] = set()
        self._events: Iterator[Iterable[tuple[object, str]]] = iter(())
        self._looked = 0.0

    def follow(self) -> None:
        if (folders := self.sources.folders()) != self._folders:
            before, self._folders = self._events, folders
            self._events = watchfiles.watch(
                *folders,
                watch_filter=None,  # with a filter, a busy log file would keep it from returning
                debounce=10 * _QUIET,
                recursive=False,
                step=_QUIET,
                rust_timeout=_QUIET,
                yield_on_timeout=True,
            )
            self.look()  # only now does it watch
            self._note(next(before, ()))

    def look(self) -> bool:
        self._note(next(self._events, ()))
        self._looked = time.monotonic()
        return bool(self.waiting)

    def glance(self) -> bool:
        return bool(self.waiting) or (time.monotonic() > self._looked + _LOOK and self.look())

    def _note(self, events: Iterable[tuple[object, str]]) -> None:
        self.waiting |= set(
            filter(self.sources.matters, (Path(p) for _, p in events if is_file(p)))
        )

    def take(self) -> set[Path]:
        self._looked = time.monotonic()
        taken, self.waiting = self.waiting, set()
        return taken


def watch(command: Command) -> int:
    sources = Sources([Path(target) for target in command.targets if is_file(target)])
    saves, memory, likely = _Saves(sources), Memory(), list[str]()
    try:
        saves.follow()
        while True:
            sources.forget(saves.take())
            try:
                with sources.loading():
                    verification = command.load()
                saves.follow()
                if stopped := _round(command, verification, saves, memory):
                    return 128 + stopped
                worked = [r["id"] for r in verification.worked_on()] if likely else []
                chosen = [claim.id for claim in reversed(verification.chosen)]
                likely = list(dict.fromkeys([*worked, *likely, *chosen]))[:_WARM]
            except InputError as error:
                complain(f"error: {error}")
                saves.follow()
            _prepare(memory, likely, saves)
            while not saves.look():
                pass
    except KeyboardInterrupt:
        return 130


def _round(command: Command, verification: Verification, saves: _Saves, memory: Memory) -> int:
    """Returns the signal that has stopped it, if any. A newer save cuts it short."""
    with deferred_interrupts() as interrupts:
        command.work(verification, lambda: bool(interrupts) or saves.glance(), memory)
        if not (verification.complete or verification.done.contradiction):
            return interrupts[0] if interrupts else 0
        if not command.as_json:
            _print_changes(verification)
        out, results = verification.save(command.out), verification.results
    if command.as_json:
        sys.stdout.write(json.dumps(results) + "\n")
        sys.stdout.flush()
    else:
        old = (r for r in results["claims"] if r["id"] in verification.done.unchanged)
        print_claims(list(filter(fell_short, old)))
        say_lines(summary(results["claims"], verification.complete))
        say(wrote(out))
    warn(verification)
    return interrupts[0] if interrupts else 0


def _print_changes(verification: Verification) -> None:
    """Before the reports are rendered, which takes longer than an edit does to check."""
    print_claims(records := verification.worked_on())
    for record in records:
        if kept := {s["label"] for s in record["proof"]} & {
            *verification.done.outcomes[record["id"]].kept
        }:
            say(f"{record['id']}: {counted(len(kept), 'step')} needed no new search.", "dim")


def _prepare(memory: Memory, likely: Iterable[str], saves: _Saves) -> None:
    """While nobody waits, do what each fork would otherwise do again."""
    for id in likely:
        if not saves.look():
            memory.warm(id)
    if not saves.look():
        import_ahead()
        complain("Waiting for a save. Ctrl-C ends the watch.", "dim")
