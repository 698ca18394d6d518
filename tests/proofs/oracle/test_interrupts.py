"""Ctrl-C ends the work on z3. It is never taken for an answer."""

import itertools
import signal
import threading
import time

import pytest
import z3

from proofs import check, export
from proofs.certifying import cores
from proofs.language.work import METER
from proofs.oracle import solver

PLACES = [f"f{i}" for i in range(13)]
# Thirteen pigeons in twelve holes, which z3 does not settle within its greatest effort.
HARD = "".join(f"(declare-fun {f} () Int)(assert (< 0 {f} 13))" for f in PLACES) + "".join(
    f"(assert (not (= {f} {g})))" for f, g in itertools.combinations(PLACES, 2)
)


@pytest.fixture
def interrupt(monkeypatch):
    """Makes the next query a hard one, and presses Ctrl-C while z3 is at it."""
    solve, stopped = z3.Solver.check, []

    def press():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    def interrupted(self):
        monkeypatch.setattr(z3.Solver, "check", solve)
        self.reset()
        self.set("rlimit", solver.MAX_EFFORT)
        self.from_string(HARD)
        threading.Thread(target=press).start()
        answer = solve(self)
        stopped.append(self.statistics().get_key_value("rlimit count") < solver.MAX_EFFORT)
        return answer

    def arm():
        solver.forget()
        solver._afresh.cache_clear()
        monkeypatch.setattr(z3.Solver, "check", interrupted)
        return stopped

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield arm
    signal.signal(signal.SIGINT, previous)


def test_z3_is_stopped_and_the_query_can_be_asked_again(interrupt):
    query = "(declare-fun f0 () Int)(assert (< 0 f0 1))", "smt", 400_000
    stopped = interrupt()
    with pytest.raises(KeyboardInterrupt):
        solver.unsatisfiable(*query)
    assert stopped == [True]
    assert solver.unsatisfiable(*query)


def test_an_interrupted_replay_rejects_nothing(interrupt, cli, uncertified):
    check("all(x * x + 1 > x for x in reals)", seconds=120).save("out")
    for command in ("recheck out", "export out --to smtlib"):
        interrupt()
        ran = cli(*command.split())
        assert (ran.code, ran.out) == (130, "")
    interrupt()
    with pytest.raises(KeyboardInterrupt):
        export("out", "coq")
    assert cli("recheck", "out").code == 0


def test_a_guide_that_overruns_its_backstop_gives_no_answer(monkeypatch):
    monkeypatch.setattr(cores, "_BACKSTOP", 0.05)
    before = METER.spent
    assert cores.asked([HARD], ["true"], "smt", solver.MAX_EFFORT) == cores.Answer()
    assert cores._OVERRUN <= METER.spent - before < 2 * cores._OVERRUN  # not all of the effort
    monkeypatch.undo()
    assert cores.asked([], ["true", "false"], "smt", 1000).core == [1]
