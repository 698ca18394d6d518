"""Ctrl-C at the worst moments is neither lost nor does it leave anything half done."""

import importlib
import os
import signal
import sys
import time
from contextlib import closing

import psutil
import pytest
import z3

from proofs.processes import local
from proofs.processes.executor import Limits
from proofs.processes.interrupts import clean_interrupts


@pytest.fixture(autouse=True)
def usual_handler():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler


def press():
    signal.raise_signal(signal.SIGINT)


def work_on():
    for _ in range(3000):
        time.sleep(0.01)
    pytest.fail("the interrupt did not end the work")


@pytest.fixture
def importing(workspace):
    def load(*lines):
        head = ["import signal", "def press(): signal.raise_signal(signal.SIGINT)"]
        (workspace / "slow.py").write_text("\n".join([*head, *lines]))
        sys.path.insert(0, str(workspace))
        importlib.import_module("slow")

    return load


@pytest.mark.parametrize("then", [work_on, lambda: None], ids=["more work", "the block's end"])
def test_an_import_is_finished_first(importing, then):
    with pytest.raises(KeyboardInterrupt), clean_interrupts():
        importing("press()", "import time", "time.sleep(0.1)", "whole = True")
        then()
    assert sys.modules["slow"].whole


def test_pressing_again_ends_an_import_that_hangs(importing):
    with pytest.raises(KeyboardInterrupt), clean_interrupts(), clean_interrupts():
        importing("for _ in range(100): press()")
    assert "slow" not in sys.modules


def test_an_import_around_the_block_is_not_waited_for(importing):
    with pytest.raises(KeyboardInterrupt):
        importing(
            "from proofs.processes.interrupts import clean_interrupts",
            "with clean_interrupts():",
            "    press()",
            "    signal.went_on = True",
        )
    assert not hasattr(signal, "went_on")


def test_a_finaliser_does_not_swallow_it():
    class Freed:
        def __del__(self):
            press()

    with pytest.raises(KeyboardInterrupt), clean_interrupts():
        Freed()
        work_on()


def test_a_call_of_z3_does_not_turn_it_into_another_error():
    class Argument:
        @property
        def _as_parameter_(self):  # ctypes asks for this
            press()
            return 1

    context = z3.Context()
    with pytest.raises(KeyboardInterrupt), clean_interrupts():
        z3.Z3_mk_int_symbol(context.ref(), Argument())
        work_on()


@pytest.mark.parametrize("moment", ["fork", "finished", "close"])
def test_no_child_is_left(moment, monkeypatch):
    fork, end, pids = os.fork, local._end, []

    def forked():
        if pid := fork():
            pids.append(pid)
            if moment == "fork":
                press()
        return pid

    def ended(child):
        if moment != "fork":
            press()
        return end(child)

    monkeypatch.setattr(os, "fork", forked)
    monkeypatch.setattr(local, "_end", ended)
    with pytest.raises(KeyboardInterrupt), closing(local.LocalExecutor(1)) as executor:
        executor.submit("task", lambda send: None, Limits(120, 4096))
        while moment == "finished" and not executor.has_room():
            executor.poll()
    assert [psutil.pid_exists(pid) for pid in pids] == [False]
