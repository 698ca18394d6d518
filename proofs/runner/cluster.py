"""Runs tasks on the workers of a dask.distributed scheduler."""

import pickle
import sys
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from proofs.language.errors import InputError
from proofs.packages import is_installed
from proofs.processes.executor import Event, Limits, Stopped, Task
from proofs.runner.keys import code_version
from proofs.runner.remote import run_task

CONNECT_SECONDS = 10
_TRIES = 3  # on top of dask's own, which moves the tasks of a lost worker to the others
_TICK = 0.02


@dataclass
class _Sent:
    task: bytes
    limits: Limits
    future: Any = None
    tries: int = 0
    started: float = field(default_factory=time.monotonic)


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs dask: in a clone of proofs, run pip install ".[cluster]"'
            ) from None
        if not address.strip():  # dask would start a cluster of its own
            raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a dask scheduler at {address}: {error}") from None
        self._sent: dict[str, _Sent] = {}
        self._threads, self._counted = 0, 0.0
        try:
            self._check_installations()
        except BaseException:
            self._client.close()
            raise

    def _check_installations(self) -> None:
        client = self._client
        try:
            client.run_on_scheduler(code_version)
            versions = client.run(code_version)
        except (ImportError, OSError, CancelledError) as error:
            raise InputError(
                f"the scheduler and each worker need proofs installed ({error!r})"
            ) from None
        if others := [worker for worker, found in versions.items() if found != code_version()]:
            raise InputError(
                f"the worker {others[0]} has another version of proofs, Python or a solver"
            )

    @property
    def threads(self) -> int:
        """Workers may come and go during a run."""
        if time.monotonic() > self._counted + 2 and self._client.status == "running":
            with suppress(OSError):
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def has_room(self) -> bool:
        return len(self._sent) <= 2 * self.threads

    def submit(self, key: str, task: Task, limits: Limits) -> None:
        self._sent[key] = _Sent(b"", limits)
        try:
            self._sent[key].task = _with_lemma_files(task)
            self._send(key)
        except Exception as error:  # an author's object, or a scheduler that has gone
            self._sent[key].future = error

    def _send(self, key: str) -> None:
        sent = self._sent[key]
        sent.tries += 1
        sent.future = self._client.submit(
            run_task, code_version(), key, sent.task, sent.limits, pure=False
        )

    def poll(self) -> list[Event]:
        events = [event for key in list(self._sent) for event in self._look(key)]
        time.sleep(0 if events else _TICK)
        return events

    def _look(self, key: str) -> list[Event]:
        from distributed import KilledWorker

        sent, events = self._sent[key], list[Event]()
        try:
            if isinstance(sent.future, Exception):
                raise sent.future
            if self._client.status == "closed":
                raise ConnectionError("the scheduler has gone")
            if not sent.future.done():
                return []
            try:
                events = pickle.loads(sent.future.result(timeout=60))
            except TimeoutError:  # the worker was lost with the result, which dask makes again
                return []
            except (KilledWorker, ChildProcessError):
                if sent.tries == _TRIES:
                    raise
                self._send(key)
                return []
        except Exception as error:
            cause = f"failed ({type(error).__name__}: {str(error)[:500]})"
            events = [Stopped(key, cause, time.monotonic() - sent.started)]
        del self._sent[key]
        return events

    def close(self) -> None:
        self._sent.clear()
        self._client.close()


def _with_lemma_files(task: Task) -> bytes:
    """A worker has none of the authors' files, so their functions travel as code."""
    import cloudpickle

    modules = [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and module.__name__ == name and "__file__" in vars(module)
        if not is_installed(name)
    ]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(task))
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
