"""A process that takes one task after another. Such tasks are pickled, so none is a lambda."""

import os
import signal
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from proofs.processes.executor import Finished, Limits, Stopped
from proofs.processes.local import LocalExecutor

AMPLE = Limits(seconds=120, megabytes=4096)
UNPICKLABLE = type("Local", (), {})()
HOARD = []


@pytest.fixture
def run():
    def last_event(task, limits=AMPLE):
        executor.submit("task", task, limits)
        events = []
        while not executor.has_room():
            events += executor.poll()
        return events[-1]

    with closing(LocalExecutor(1, [UNPICKLABLE])) as executor:
        yield last_event


def pid(send):
    print("from an earlier task", end="")
    return os.getpid()


def echo(value, send):
    return value


def hoard(megabytes, send):
    HOARD.append(b"x" * (megabytes << 20))
    return os.getpid()


def sleep(seconds, send):
    time.sleep(seconds)


def fail(send):
    raise ValueError


def forking(send):
    if (helper := os.fork()) == 0:
        return "from the fork"
    os.waitpid(helper, 0)
    return "from the task"


def crash(send):
    print()
    os._exit(7)


def test_one_process_serves_tasks_that_succeed(run):
    assert run(pid).value == run(pid).value != os.getpid()


def test_what_was_loaded_travels_by_reference_and_the_rest_by_value(run):
    run(pid)
    loaded, large = run(partial(echo, [UNPICKLABLE, "x" * 3_000_000])).value
    assert loaded is UNPICKLABLE
    assert large == "x" * 3_000_000


@pytest.mark.parametrize(
    ("task", "seconds", "cause"),
    [
        (fail, 120, "failed (ValueError"),
        (crash, 120, "crashed (exit code 7)"),  # with no output of the task before it
        (partial(sleep, 1000), 0.3, "passed the time limit of 0.3 s"),
    ],
)
def test_a_failure_costs_one_task_and_ends_its_process(run, task, seconds, cause):
    first = run(pid).value
    event = run(task, Limits(seconds, 4096))
    assert isinstance(event, Stopped)
    assert event.cause.startswith(cause)
    assert not psutil.pid_exists(first)
    assert isinstance(run(pid), Finished)


def test_a_fork_of_a_task_gives_no_reply(run):
    assert run(forking).value == "from the task"
    assert run(partial(echo, "next")).value == "next"


def test_each_task_has_a_clock_of_its_own(run, monkeypatch):
    run(pid)
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 1000)
    assert isinstance(run(partial(sleep, 0.3)), Finished)


def test_a_process_that_has_grown_is_replaced(run):
    limits = Limits(120, 6000)  # of which 500 MB may be left over
    first = run(partial(hoard, 5), limits).value
    assert run(partial(hoard, 700), limits).value == first
    assert run(pid, limits).value != first


def test_an_idle_process_that_is_killed_costs_no_task(run):
    os.kill(first := run(pid).value, signal.SIGKILL)
    while psutil.Process(first).status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.01)
    assert isinstance(run(pid), Finished)


def test_closing_ends_idle_processes():
    with closing(LocalExecutor(1, [])) as executor:
        executor.submit("task", pid, AMPLE)
        while not (events := executor.poll()):
            pass
        assert psutil.pid_exists(events[0].value)
    assert not psutil.pid_exists(events[0].value)
