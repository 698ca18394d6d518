"""From the answer of `check` to the text of a lemma file, which `verify` has proved."""

from __future__ import annotations

import re
import time
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from proofs.authoring.claims import Claim
from proofs.authoring.files import in_library
from proofs.authoring.narration import Told
from proofs.authoring.outline import Proof
from proofs.authoring.writing import lemma_file
from proofs.interactive.goal import goal
from proofs.interactive.retelling import retell
from proofs.interactive.stepping import StepFailed
from proofs.interactive.verifying import Results, prepared, run
from proofs.interactive.wording import apart, worded
from proofs.language.errors import InputError
from proofs.language.source import source
from proofs.language.terms import FALSE, Term
from proofs.processes.executor import Finished, Limits
from proofs.processes.limited import events
from proofs.runner import checking
from proofs.runner.checking import BACKSTOP, Checked
from proofs.runner.settings import Settings, limits_for
from proofs.tactics.core.automatic import auto
from proofs.tactics.decide.limits import MEGABYTES
from proofs.tactics.decide.narrative import Line, Reason
from proofs.tactics.decide.proving import decide

_Value = TypeVar("_Value")
_LONGEST_NAME = 60
# `check` proves a vacuous statement by its hypotheses alone, and tells no steps.
_VACUOUS = (
    Line("1", FALSE, Reason("contradiction", "The hypotheses cannot all hold.")),
    Line("2", FALSE, Reason("logic", kind="conclude"), ("1",)),
)


class Emitted(NamedTuple):
    text: str
    steps: int  # that have a tactic
    by_decide: int  # of those
    steps_lost: bool  # the proof had steps, and the file leaves all of it to `decide`


class NotEmitted(InputError):
    """There is no proof to write, or `verify` does not prove what could be written."""


@dataclass(frozen=True, repr=False)
class Answer(Checked):
    """What `check` says. It adds what only this floor can do."""

    _seconds: float | None

    def source(self, id: str = "my.statement") -> str:
        """The proof as the text of a lemma file, which `verify` has proved."""
        return emitted(self, id, self._seconds).text


def check(statement: object, *, seconds: float | None = None, seed: int = 0) -> Answer:
    """Prove or refute text or a sympy relation, within counted work and any limit by the clock."""
    return Answer(**vars(checking.check(statement, seconds=seconds, seed=seed)), _seconds=seconds)


def id_for(path: Path) -> str:
    """`my.am-gm` for `AM_GM.py`. No id of the library starts so."""
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode().lower()
    return "my." + ("-".join(re.findall(r"[a-z0-9]+", plain[:_LONGEST_NAME])) or "statement")


def emitted(answer: Checked, id: str, seconds: float | None = None) -> Emitted:
    """Finding the steps has a limit of `seconds`, and so has each verification."""
    if not answer:
        raise NotEmitted(f"there is no proof to write: the verdict is {answer.verdict}")
    claim, limit = answer.claim, seconds or BACKSTOP
    blank = partial(_lemma, id, _text(claim), bool(answer.record()["vacuous_parts"]))
    if in_library(blank().id):
        raise InputError(f"the library has a claim with the id {id}")
    lines = claim.outline.lines if isinstance(claim.outline, Told) else _VACUOUS
    had_steps = sum(line.reason.kind != "defined" for line in lines) > 1
    drafts = (
        partial(_retold, lines),
        lambda lemma: lemma.proof(lambda p: p.conclude(by=decide())),
        lambda lemma: lemma.proof(_whole),
    )
    tried = set[str]()
    for draft in drafts:
        written = _limited(partial(_written, blank, draft, had_steps), limit)
        if written and written.text not in tried:
            tried.add(written.text)
            with TemporaryDirectory(prefix="proofs-") as folder:
                path = Path(folder, "emitted.py")
                path.write_text(written.text, encoding="utf-8")
                if _limited(partial(_is_proved, path, id, claim.statement), limit):
                    return written
    raise NotEmitted(
        "the statement is proved, but no lemma file for it was verified "
        f"within {limit:g} s and the usual budget of each step"
    )


def _text(claim: Claim) -> str:
    """As it was given, unless two of its variables have one name, which no outline allows."""
    with suppress(InputError):
        Proof(claim.statement, None, "", {})
        return claim.text
    return source(apart(claim.statement, ()))


def _lemma(id: str, text: str, vacuous: bool) -> Claim:
    claim = goal(text, id=id).lemma
    claim.expected = "vacuous" if vacuous else "proved"
    return claim


def _retold(lines: Sequence[Line], lemma: Claim) -> Claim | None:
    proof = goal(lemma.text, id=lemma.id)
    with suppress(StepFailed, InputError):
        retell(proof, lines)
        lemma.outline = proof.lemma.outline
        return lemma
    return None


def _whole(p: Proof) -> None:
    """`decide` then has the very goal that `check` gave it."""
    taken = {value: name for name, value in p.scope.items() if isinstance(value, Term)}
    p.conclude(by=auto(p.have(worded(p.statement, taken), by=decide())))


def _written(
    blank: Callable[[], Claim], draft: Callable[[Claim], Claim | None], had_steps: bool
) -> Emitted | None:
    lemma = draft(blank())
    if not (lemma and lemma.outline):
        return None
    calls = [step.tactic.call for step in lemma.outline.walk() if step.tactic]
    by_decide = sum(call is not None and call.name == "decide" for call in calls)
    lost = had_steps and bool(by_decide) and len(calls) == 1
    return Emitted(lemma_file([lemma]), len(calls), by_decide, lost)


def _is_proved(path: Path, id: str, statement: Term) -> bool:
    """The depth is that of the search for a counterexample. The proof is the same at each."""
    verification = prepared([str(path)], Settings("quick", 0, limits_for("quick", None, None)))
    run(verification, jobs=1)
    result = Results(verification)[id]
    same = [claim.statement for claim in verification.chosen] == [statement]
    return same and bool(result) and result.verdict == "proved"


def _limited(work: Callable[[], _Value], seconds: float) -> _Value | None:
    """In a fork, so that the limit holds and no claim stays behind. None if it is stopped."""
    end = time.monotonic() + seconds
    tasks = {"lemma": lambda send: work()}
    with closing(events(tasks, Limits(seconds + 1, MEGABYTES), deadline=lambda: end)) as endings:
        for event in endings:
            return event.value if isinstance(event, Finished) else None
    return None
