import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from proofs.processes.executor import Finished, Limits, Note, Stopped
from proofs.processes.local import LocalExecutor

AMPLE = Limits(seconds=120, megabytes=4096)


def events_of(task, limits=AMPLE):
    events = []
    with closing(LocalExecutor(1)) as executor:
        executor.submit("task", task, limits)
        while not executor.has_room():
            events += executor.poll()
    return events


def ends(pid):
    """Whether the process is gone, or goes within a minute."""
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def test_notes_come_in_order_and_then_a_value_larger_than_a_pipe():
    def task(send):
        send("one")
        send("two")
        return "x" * 3_000_000

    *notes, last = events_of(task)
    assert notes == [Note("task", "one"), Note("task", "two")]
    assert isinstance(last, Finished)
    assert last.value == "x" * 3_000_000


def test_a_hang_that_ignores_signals_is_stopped():
    def task(send):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM):
            signal.signal(number, signal.SIG_IGN)
        time.sleep(1000)

    [event] = events_of(task, Limits(0.3, 4096))
    assert event.cause == "passed the time limit of 0.3 s"


def test_a_task_that_takes_too_much_memory_is_stopped():
    limit = psutil.Process().memory_info().rss // 2**20 + 50

    def task(send):
        hoard = b"x" * ((limit + 50) << 20)
        time.sleep(1000)
        return hoard

    [event] = events_of(task, Limits(120, limit))
    assert event.cause == f"passed the memory limit of {limit} MB"


def dying_words(send):
    print("first\nout of luck")
    os._exit(7)


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (lambda send: os.kill(os.getpid(), signal.SIGKILL), "crashed (Killed"),
        (dying_words, "crashed (exit code 7; last output: out of luck)"),
        (lambda send: 1 / 0, "failed (ZeroDivisionError: division by zero, at test_local.py:"),
        (lambda send: sys.exit(0), "failed (SystemExit"),
        (lambda send: bytes(1 << 60), "ran out of memory"),
        (lambda send: send, "failed ("),  # a value that cannot be sent
    ],
)
def test_a_failure_is_reported_with_its_cause(task, cause):
    [event] = events_of(task)
    assert isinstance(event, Stopped)
    assert event.cause.startswith(cause)


def test_what_a_task_prints_goes_nowhere(capfd):
    events_of(lambda send: (print("noise"), os.write(1, b"noise"), os.write(2, b"noise")))
    assert capfd.readouterr() == ("", "")


def test_a_task_cannot_change_what_the_next_one_sees():
    state = []
    task = lambda send: state.append(1) or len(state)  # noqa: E731
    assert [events_of(task)[0].value for _ in range(2)] == [1, 1]


def test_closing_ends_tasks_and_the_programs_that_they_started():
    def task(send):
        send((os.getpid(), subprocess.Popen(["sleep", "1000"]).pid))
        time.sleep(1000)

    with closing(LocalExecutor(2)) as executor:
        executor.submit("task", task, AMPLE)
        assert executor.has_room()
        while not (events := executor.poll()):
            pass
    assert all(map(ends, events[0].value))


def test_a_task_does_not_outlive_a_killed_runner(start_python):
    script = """if True:
        import os, time
        from proofs.processes.executor import Limits
        from proofs.processes.local import LocalExecutor
        executor = LocalExecutor(1)
        executor.submit("", lambda send: (send(os.getpid()), time.sleep(1000)), Limits(30, 4096))
        while True:
            for event in executor.poll():
                print(event.value, flush=True)
    """
    with start_python("-c", script) as runner:
        pid = int(runner.stdout.readline())
        runner.kill()
    assert ends(pid)
