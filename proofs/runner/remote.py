"""What a worker of a cluster runs. Each task gets a new process, with its limits as they are here.

A worker has threads, so it cannot fork safely, and a crash in a solver must not take it down.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import closing

from proofs.packages import ROOT
from proofs.processes.child import die_with
from proofs.processes.executor import Event, Limits, Note
from proofs.processes.local import LocalExecutor
from proofs.runner.keys import code_version

_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from proofs.processes.tuning import tune; tune(); "
    "from proofs.runner.remote import serve; serve(int(sys.argv[2]))"
)


def run_task(version: str, key: str, task: bytes, limits: Limits) -> bytes:
    """The events of a task, pickled."""
    if version != code_version():
        raise RuntimeError("it has another version of proofs, or of a solver")
    command = [sys.executable, "-P", "-c", _START, str(ROOT), str(os.getpid())]
    with tempfile.TemporaryFile() as given:
        pickle.dump((key, task, limits), given)
        given.seek(0)
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=given, stdout=pipe, stderr=pipe) as process:
            while True:
                try:
                    events, errors = process.communicate(timeout=0.5)
                    break
                except subprocess.TimeoutExpired:
                    if _abandoned():
                        process.kill()
    if process.returncode:
        last = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(f"its process ended with code {process.returncode}. {last}".strip())
    return events


def _abandoned() -> bool:
    """Whether nobody waits for this task any more. dask cannot stop a thread by itself."""
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())
    return state is None or state.state == "cancelled"


def serve(parent: int) -> None:
    die_with(parent)
    key, task, limits = pickle.load(sys.stdin.buffer)
    events: list[Event] = []
    with closing(LocalExecutor(1)) as executor:
        executor.submit(key, lambda send: pickle.loads(task)(send), limits)
        while not events or isinstance(events[-1], Note):
            events += executor.poll()
    pickle.dump(events, sys.stdout.buffer)
