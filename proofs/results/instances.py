"""Gives a witness or a counterexample the certificates by which the kernel checks it without z3."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from proofs.certifying.decisions import Recorder
from proofs.explanation import Reader, explain
from proofs.kernel.errors import Rejected
from proofs.kernel.instances import check_instance
from proofs.kernel.verdict import Standing
from proofs.language.errors import InputError, Unknown
from proofs.language.symbolic import Truth
from proofs.language.terms import Term
from proofs.results.judged import Json

# Does a stage of the work, given its name, all that it depends on, and how to do it.
Stage = Callable[[str, tuple[Any, ...], Callable[[], Any]], Any]


def judge_with_decisions(
    statement: Term,
    certificate: Json,
    judge: Callable[[Json], Standing],
    stage: Stage = lambda name, inputs, work: work(),
) -> Standing:
    """Judge a certificate, once its instances have been replaced by certified ones."""
    counterexample, witness = certificate["counterexample"], certificate["witness"]
    if _asks_z3(statement, counterexample):
        inputs = statement, counterexample
        work = partial(_counterexample, *inputs)
        certificate["counterexample"] = stage("certifying the counterexample", inputs, work)
    if not _asks_z3(statement, witness):
        return judge(certificate)
    # Beside a stronger verdict than `tested`, a witness need only meet the hypotheses.
    inputs = statement, witness | {"hypotheses_only": True}
    certificate["witness"] = stage("certifying the hypotheses", inputs, partial(_witness, *inputs))
    standing = judge(certificate)
    if standing.verdict != "undecided" or witness.get("hypotheses_only"):
        return standing
    inputs = statement, witness
    certificate["witness"] = stage("certifying the witness", inputs, partial(_witness, *inputs))
    return judge(certificate)


def _asks_z3(statement: Term, instance: Json | None) -> bool:
    """Whether an instance lacks decisions that it needs, to be checked or to be explained."""
    if instance is None or instance.keys() & {"decisions", "unconfirmed"}:
        return False
    asked: list[Truth] = []

    def refuse(formula: Truth) -> bool:
        asked.append(formula)
        raise Unknown

    with suppress(Rejected, InputError):
        conclude = not instance.get("hypotheses_only")
        if check_instance(statement, instance, conclude, refuse).refutes and not asked:
            explain(statement, instance, Reader(refuse))
    return bool(asked)


def _recorded(statement: Term, instance: Json) -> Recorder:
    """It trusts z3 only if the instance cannot be checked otherwise."""
    for recorder in (Recorder(trusting=False), Recorder(trusting=True)):
        with suppress(Rejected):  # of a wrong instance, `judge` will say so
            check_instance(statement, instance, not instance.get("hypotheses_only"), recorder)
            break
    return recorder


def _counterexample(statement: Term, instance: Json) -> Json:
    reader = Reader(recorder := _recorded(statement, instance))
    with suppress(Rejected, InputError):
        explain(statement, instance | {"decisions": recorder.decisions}, reader)
    return instance | {"decisions": recorder.decisions, "extrema": reader.confirmed}


def _witness(statement: Term, instance: Json) -> Json:
    """No verdict rests on the hypotheses alone, so z3 is not trusted there: `recheck` says so."""
    recorder = _recorded(statement, instance)
    if instance.get("hypotheses_only") and any(steps is None for *_, steps in recorder.decisions):
        return instance | {"unconfirmed": True}
    return instance | {"decisions": recorder.decisions}
