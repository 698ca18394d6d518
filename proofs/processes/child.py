"""A forked process that runs tasks, and the messages between it and its parent."""

import ctypes
import faulthandler
import gc
import io
import math
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn

from proofs.processes.executor import Limits, Task
from proofs.processes.tuning import tune

# Once a task has needed a module of these, the parent imports it, and later forks get it for free.
_SLOW_IMPORTS = (
    *("proofs", "solvers", "z3", "numpy", "hypothesis", "sympy", "highspy", "scipy", "cvxpy"),
    "clarabel",
)
_GRACE = 10  # seconds past its limit at which a task ends itself, should nobody be watching it
_LENGTH = struct.Struct("!Q")
_PR_SET_PDEATHSIG = 1

# Objects that were there before the fork, by their ids, which are the same on both sides.
Inherited = Mapping[int, object]


def _by_id(id: int) -> NoReturn:
    raise pickle.UnpicklingError("only the process that was sent this can look it up")


def message(value: object, inherited: Inherited) -> bytes:
    class Pickler(pickle.Pickler):
        def reducer_override(self, item: object) -> Any:
            return (_by_id, (id(item),)) if id(item) in inherited else NotImplemented

    Pickler(buffer := io.BytesIO()).dump(value)
    return _LENGTH.pack(buffer.tell()) + buffer.getvalue()


def take_message(received: bytearray, inherited: Inherited) -> Any:
    """Remove the first message and give its value. None until it is there whole."""
    if len(received) < _LENGTH.size:
        return None
    end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
    if len(received) < end:
        return None

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return inherited.__getitem__ if found is _by_id else found

    value = Unpickler(io.BytesIO(received[_LENGTH.size : end])).load()
    del received[:end]
    return value


def serve(
    first: tuple[Task, Limits],
    inherited: Inherited,
    parent: int,
    orders: int,
    replies: int,
    output: int,
) -> NoReturn:
    """The life of a child: a task, and then those that it is sent. It never returns."""
    try:
        gc.freeze()  # a collection would copy every page that it shares with its parent
        tune()
        _detach(parent, output)
        channel, received, order = os.fdopen(replies, "wb"), bytearray(), first
        while order:
            _run(*order, channel, inherited)
            gc.collect()
            gc.freeze()  # what is left is memos, which later collections need not go through
            while not (order := take_message(received, inherited)) and (
                chunk := os.read(orders, 1 << 20)
            ):
                received += chunk
    finally:
        os._exit(1)


def _run(task: Task, limits: Limits, channel: IO[bytes], inherited: Inherited) -> None:
    modules, pid = len(sys.modules), os.getpid()

    def send(kind: str, value: Any) -> None:
        if os.getpid() != pid:  # the task has forked, and a second reply would pass for the next's
            os._exit(0)
        with suppress(OSError, ValueError):  # so would output that is held back
            sys.stdout.flush()
        new = list(sys.modules)[modules:] if kind != "note" else []
        imported = [name for name in new if name.partition(".")[0] in _SLOW_IMPORTS]
        channel.write(message((kind, value, imported), inherited))
        channel.flush()

    signal.alarm(math.ceil(limits.seconds) + _GRACE)
    signal.setitimer(signal.ITIMER_PROF, limits.cpu)
    try:
        send("value", task(lambda note: send("note", note)))
    except MemoryError:
        send("error", "ran out of memory")
    except BaseException as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        send("error", f"failed ({type(error).__name__}: {str(error)[:1000]}, at {place})")
    signal.alarm(0)


def die_with(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


def _detach(parent: int, output: int) -> None:
    os.setpgid(0, 0)  # so that Ctrl-C reaches the parent alone, and it can kill the whole group
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM, signal.SIGPROF):
        signal.signal(number, signal.SIG_DFL)
    die_with(parent)
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1, errors="backslashreplace")
