"""Queries that share a z3 context share nothing that could change an answer."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofs.oracle import solver

EFFORT = 400_000
INT, REAL = "(declare-fun f0 () Int)", "(declare-fun f0 () Real)"
BETWEEN = "(assert (< 0 f0 1))"


@pytest.fixture
def queries(monkeypatch):
    """For each query that reaches z3, whether its context was shared."""
    shared, run = [], solver.run

    def watched(script, engine, effort, context=None):
        shared.append(context is not None)
        return run(script, engine, effort, context)

    solver.forget()
    solver._afresh.cache_clear()
    monkeypatch.setattr(solver, "run", watched)
    return shared


@pytest.mark.parametrize("engine", ["smt", "triggers"])
def test_no_assertion_or_declaration_reaches_the_next_query(queries, engine):
    scripts = ["(assert false)", INT + BETWEEN, REAL + BETWEEN, INT + "(assert (< f0 0))"]
    answers = [solver.answer(script, engine, EFFORT) for script in scripts]
    assert (answers, queries) == (["unsat", "unsat", "sat", "sat"], [True] * 4)


def test_nor_does_one_of_a_script_that_was_refused(queries):
    with pytest.raises(Exception, match="unknown constant"):
        solver.answer("(assert false)(assert nonsense)", "smt", EFFORT)
    assert not solver.unsatisfiable(REAL + BETWEEN, "smt", EFFORT)


def test_a_query_that_takes_some_work_gets_a_fresh_context(queries):
    names = [f"f{i}" for i in range(6)]
    pigeons = "".join(f"(declare-fun {n} () Int)(assert (<= 1 {n} 5))" for n in names)
    assert solver.unsatisfiable(f"{pigeons}(assert (distinct {' '.join(names)}))", "smt", 10**7)
    assert queries == [True, False]


def test_so_does_one_whose_effort_leaves_no_margin(queries):
    assert solver.unsatisfiable(INT + BETWEEN, "smt", 10_000)
    assert queries == [False]


def test_the_kernel_does_not_take_giving_up_in_a_shared_context_for_an_answer(queries):
    script = "(declare-fun f0 (Int) Int)(assert (forall ((x Int)) (> (f0 x) x)))"
    assert solver.answer(script, "triggers", EFFORT) == "incomplete"
    assert not solver.unsatisfiable(script, "triggers", EFFORT)
    assert queries == [True, False]


def test_threads_get_the_right_answers():
    def between(top):
        return solver.unsatisfiable(
            f"{INT}(assert (< {top // 2} f0 {(top + 3) // 2}))", "smt", EFFORT
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(between, range(200))) == [True, False] * 100


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_the_thread_that_serves_the_main_one_is_kept_until_a_fork(monkeypatch):
    threads, solved = [], solver._solved

    def watched(*args):
        threads.append(threading.current_thread())
        return solved(*args)

    def ask():
        return solver.run(INT + BETWEEN, "smt", EFFORT)[0]

    monkeypatch.setattr(solver, "_solved", watched)
    monkeypatch.setattr(signal, "getsignal", lambda number: signal.default_int_handler)
    assert [ask(), ask()] == ["unsat", "unsat"]
    assert threads[0] is threads[1] is not threading.main_thread()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)  # it would wait for ever on a thread that it does not have
            os._exit(ask() != "unsat")
        finally:
            os._exit(1)
    assert not threads[0].is_alive()
    assert (os.waitpid(child, 0)[1], ask()) == (0, "unsat")
