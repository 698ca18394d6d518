"""Runs each task in a fork of this process.

A fork has the lemma files loaded already, and starts from the same state whichever tasks ran
before it, so no result depends on the number of jobs.
"""

import ctypes
import faulthandler
import gc
import importlib
import math
import os
import pickle
import selectors
import signal
import struct
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NoReturn

import psutil

from proofs.language.errors import InputError
from proofs.runner.executor import Event, Finished, Limits, Note, Stopped, Task
from proofs.tuning import tune

# Once a task has needed a module of these, it is imported here, and later forks get it for nothing.
_SLOW_IMPORTS = (
    *("proofs", "solvers", "z3", "numpy", "hypothesis", "sympy", "highspy", "scipy", "cvxpy"),
    "clarabel",
)
_TICK = 0.1
_GRACE = 10  # seconds past its limit at which a task ends itself, should nobody be watching it
_LENGTH = struct.Struct("!Q")
_PR_SET_PDEATHSIG = 1


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Child:
    key: str
    pid: int
    pipe: int
    output: IO[bytes]
    limits: Limits
    started: float = field(default_factory=time.monotonic)
    received: bytearray = field(default_factory=bytearray)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class LocalExecutor:
    def __init__(self, jobs: int) -> None:
        if not hasattr(os, "fork"):
            raise InputError("this command needs a system with fork: on Windows, use WSL")
        self._jobs = jobs
        self._children: dict[str, _Child] = {}
        self._selector = selectors.DefaultSelector()
        self._wanted: list[str] = []

    def has_room(self) -> bool:
        return len(self._children) < self._jobs

    def submit(self, key: str, task: Task, limits: Limits) -> None:
        while self._wanted:
            with suppress(ImportError):  # some modules are made at run time
                importlib.import_module(self._wanted.pop())
        output = tempfile.TemporaryFile()  # noqa: SIM115 (closed when the child ends)
        reading, writing = os.pipe()
        sys.stdout.flush()
        sys.stderr.flush()
        parent, pid = os.getpid(), os.fork()
        if pid == 0:
            _serve(task, limits, parent, writing, output.fileno())
        with suppress(OSError):  # the child does the same, and either may be first
            os.setpgid(pid, pid)
        os.close(writing)
        os.set_blocking(reading, False)
        self._children[key] = _Child(key, pid, reading, output, limits)
        self._selector.register(reading, selectors.EVENT_READ)

    def poll(self) -> list[Event]:
        self._selector.select(_TICK)
        return [event for child in list(self._children.values()) for event in self._look(child)]

    def close(self) -> None:
        for child in list(self._children.values()):
            self._end(child)
        self._selector.close()

    def _look(self, child: _Child) -> list[Event]:
        # Measured before reading, so that all that a dead child wrote is read.
        alive, megabytes = _condition(child.pid)
        with suppress(BlockingIOError):
            while chunk := os.read(child.pipe, 1 << 20):
                child.received += chunk
        events: list[Event] = []
        while message := _take_message(child.received):
            kind, value, imported = message
            self._wanted += imported
            if kind == "note":
                events.append(Note(child.key, value))
                continue
            self._end(child)
            ending = Finished if kind == "value" else Stopped
            return [*events, ending(child.key, value, child.seconds)]
        if not alive:
            cause = self._end(child)
        elif megabytes > child.limits.megabytes:
            self._end(child)
            cause = f"passed the memory limit of {child.limits.megabytes} MB"
        elif child.seconds > child.limits.seconds:
            self._end(child)
            cause = f"passed the time limit of {child.limits.seconds:g} s"
        else:
            return events
        return [*events, Stopped(child.key, cause, child.seconds)]

    def _end(self, child: _Child) -> str:
        """Kill a child with all that it started, and say how it ended."""
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError, PermissionError):
                kill(child.pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
        del self._children[child.key]
        self._selector.unregister(child.pipe)
        os.close(child.pipe)
        with child.output as output:
            output.seek(max(0, output.seek(0, os.SEEK_END) - 200))
            last = output.read().decode(errors="replace").strip().rpartition("\n")[2]
        how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        return f"crashed ({how}{'; last output: ' + last if last else ''})"


def _condition(pid: int) -> tuple[bool, float]:
    """Whether a child is alive, and its resident memory.

    A limit on address space would also count what libraries reserve and never touch.
    """
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE, process.memory_info().rss / 2**20
    except psutil.NoSuchProcess:
        return False, 0


def _take_message(received: bytearray) -> Any:
    if len(received) < _LENGTH.size:
        return None
    end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
    if len(received) < end:
        return None
    message = pickle.loads(received[_LENGTH.size : end])
    del received[:end]
    return message


def _serve(task: Task, limits: Limits, parent: int, pipe: int, output: int) -> NoReturn:
    """The life of a child. It must never return into its parent's code."""
    try:
        gc.freeze()  # a collection would copy every page that it shares with its parent
        tune()
        inherited = len(sys.modules)
        _detach(limits, parent, output)
        channel = os.fdopen(pipe, "wb")

        def send(kind: str, value: Any) -> None:
            new = list(sys.modules)[inherited:] if kind != "note" else []
            imported = [name for name in new if name.partition(".")[0] in _SLOW_IMPORTS]
            data = pickle.dumps((kind, value, imported))
            channel.write(_LENGTH.pack(len(data)) + data)
            channel.flush()

        try:
            send("value", task(lambda note: send("note", note)))
        except MemoryError:
            send("error", "ran out of memory")
        except BaseException as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}:{frame.lineno}"
            send("error", f"failed ({type(error).__name__}: {str(error)[:1000]}, at {place})")
    finally:
        os._exit(1)


def die_with(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


def _detach(limits: Limits, parent: int, output: int) -> None:
    os.setpgid(0, 0)  # so that Ctrl-C reaches the parent alone, and it can kill the whole group
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    signal.alarm(math.ceil(limits.seconds) + _GRACE)
    die_with(parent)
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1, errors="backslashreplace")
