"""Runs tasks in forks of this process, which have the lemma files loaded already."""

import importlib
import os
import selectors
import signal
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO

import psutil

from proofs.language.errors import InputError
from proofs.processes.child import message, serve, take_message
from proofs.processes.executor import OUT_OF_CPU, Event, Finished, Limits, Note, Stopped, Task
from proofs.processes.interrupts import deferred_interrupts

_TICK = 0.1
_LEFT_OVER = 1 / 12  # the share of the memory limit that earlier tasks may leave in a process


_wanted: list[str] = []


def import_ahead() -> None:
    """Import what tasks have needed, so that later forks have it."""
    while _wanted:
        with suppress(ImportError):  # some modules are made at run time
            importlib.import_module(_wanted.pop())


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Child:
    pid: int
    orders: IO[bytes]
    replies: int
    output: IO[bytes]
    limits: Limits
    megabytes: float  # when it was forked
    started: float = field(default_factory=time.monotonic)
    received: bytearray = field(default_factory=bytearray)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class LocalExecutor:
    """Each task gets a new process, unless `loaded` is given.

    Then a process whose task has succeeded takes the next one, with its imports and memos in
    place. Such tasks must be picklable, apart from the objects in `loaded`, and change no state.
    """

    def __init__(self, jobs: int, loaded: Iterable[object] | None = None) -> None:
        if not hasattr(os, "fork"):
            raise InputError("this command needs a system with fork: on Windows, use WSL")
        self._jobs, self._reuse = jobs, loaded is not None
        self._inherited = {id(item): item for item in loaded or ()}
        self._busy: dict[str, _Child] = {}
        self._idle: list[_Child] = []
        self._selector = selectors.DefaultSelector()

    def has_room(self) -> bool:
        return len(self._busy) < self._jobs

    # An interrupt would be dropped by Python's hooks around a fork, or lose track of a child.
    @deferred_interrupts(resend=True)
    def submit(self, key: str, task: Task, limits: Limits) -> None:
        child = self._busy[key] = self._handed(task, limits) or self._forked(task, limits)
        self._selector.register(child.replies, selectors.EVENT_READ)

    def poll(self) -> list[Event]:
        self._selector.select(_TICK)
        with deferred_interrupts(resend=True):
            return [event for key in list(self._busy) for event in self._look(key)]

    @deferred_interrupts(resend=True)
    def close(self) -> None:
        for key in list(self._busy):
            _end(self._released(key))
        while self._idle:
            _end(self._idle.pop())
        self._selector.close()

    def _handed(self, task: Task, limits: Limits) -> _Child | None:
        """The idle child that has taken the task, if any could."""
        order = message((task, limits), self._inherited) if self._idle else b""
        while self._idle:
            child = self._idle.pop()
            alive, megabytes = _condition(child.pid)
            if alive and megabytes - child.megabytes <= _LEFT_OVER * limits.megabytes:
                with suppress(BrokenPipeError):
                    child.output.seek(0)
                    child.output.truncate()
                    child.orders.write(order)
                    child.orders.flush()
                    child.limits, child.started = limits, time.monotonic()
                    return child
            _end(child)
        return None

    def _forked(self, task: Task, limits: Limits) -> _Child:
        import_ahead()
        output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (closed when the child ends)
        (its_orders, orders), (replies, its_replies) = os.pipe(), os.pipe()
        sys.stdout.flush()
        sys.stderr.flush()
        parent, pid = os.getpid(), os.fork()
        if pid == 0:
            os.close(orders)  # so that it learns when its parent is gone
            serve((task, limits), self._inherited, parent, its_orders, its_replies, output.fileno())
        with suppress(OSError):  # the child does the same, and either may be first
            os.setpgid(pid, pid)
        os.close(its_orders)
        os.close(its_replies)
        os.set_blocking(replies, False)
        return _Child(pid, os.fdopen(orders, "wb"), replies, output, limits, _condition(parent)[1])

    def _released(self, key: str) -> _Child:
        self._selector.unregister(self._busy[key].replies)
        return self._busy.pop(key)

    def _look(self, key: str) -> list[Event]:
        child = self._busy[key]
        # Measured before reading, so that all that a dead child wrote is read.
        alive, megabytes = _condition(child.pid)
        with suppress(BlockingIOError):
            while chunk := os.read(child.replies, 1 << 20):
                child.received += chunk
        events: list[Event] = []
        while reply := take_message(child.received, self._inherited):
            kind, value, imported = reply
            _wanted.extend(imported)
            if kind == "note":
                events.append(Note(key, value))
                continue
            if kind == "value" and self._reuse:
                self._idle.append(self._released(key))
            else:
                _end(self._released(key))
            return [*events, (Finished if kind == "value" else Stopped)(key, value, child.seconds)]
        if not alive:
            cause = ""
        elif megabytes > child.limits.megabytes:
            cause = f"passed the memory limit of {child.limits.megabytes} MB"
        elif child.seconds > child.limits.seconds:
            cause = f"passed the time limit of {child.limits.seconds:g} s"
        else:
            return events
        ending = _end(self._released(key))
        return [*events, Stopped(key, cause or ending, child.seconds)]


def _end(child: _Child) -> str:
    """Kill a child with all that it started, and say how it ended."""
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError, PermissionError):
            kill(child.pid, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
    os.close(child.replies)
    with suppress(BrokenPipeError):
        child.orders.close()
    with child.output as output:
        output.seek(max(0, output.seek(0, os.SEEK_END) - 200))
        last = output.read().decode(errors="replace").strip().rpartition("\n")[2]
    if code == -signal.SIGPROF:
        return OUT_OF_CPU
    how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return f"crashed ({how}{'; last output: ' + last if last else ''})"


def _condition(pid: int) -> tuple[bool, float]:
    """Whether a process is alive, and its resident memory.

    A limit on address space would also count what libraries reserve and never touch.
    """
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE, process.memory_info().rss / 2**20
    except psutil.NoSuchProcess:
        return False, 0
