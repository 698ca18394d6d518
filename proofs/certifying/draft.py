"""A refutation being written. It runs the kernel's rules, so its facts are the kernel's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from proofs.certifying.errors import NotCertified
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import FORMAT, RULES, SIGNS, opposite
from proofs.kernel.refutation_facts import Branch
from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.symbolic import Atom, Number, Rational, Truth
from proofs.language.terms import Term

Step = list[Any]
Prover = Callable[["Draft"], None]  # closes the draft, or raises NotCertified
Kind = TypeVar("Kind")

MAX_BRANCHES = 200_000
_RELATIONS = {signs: text for text, signs in SIGNS.items()}


def certificate(statement: Term, prover: Prover) -> dict[str, Any]:
    try:
        draft = Draft(Branch.of(opposite(statement)), set(), iter(range(MAX_BRANCHES)))
        if not (draft.closed or draft.branch.facts):
            raise NotCertified("the statement is false at this size")
        return {"format": FORMAT, "steps": draft.finish(prover)}
    except (Rejected, Unknown) as error:
        raise NotCertified(str(error)) from None
    except RecursionError:
        raise NotCertified("the cases are nested too deeply") from None


def fraction(value: Rational) -> int | str:
    """Large integers are text too, because many readers of JSON would round them."""
    top, bottom = int(value.numerator), value.denominator
    return top if bottom == 1 and -(2**53) < top < 2**53 else str(value)


def written(value: Number) -> list[list[int | str]]:
    terms = sym.terms_of(value)
    return [[fraction(terms[monomial]), *map(str, monomial)] for monomial in sorted(terms)]


class Draft:
    def __init__(self, branch: Branch, spent: set[int | str], allowance: Iterator[int]) -> None:
        self.branch = branch
        self.spent = spent  # the facts that later ones replace, and the atoms characterised
        self.steps: list[Step] = []
        self.maxima: dict[Atom, int] = {}  # the fact that says that a maximum is attained
        self._allowance = allowance

    @property
    def closed(self) -> bool:
        return self.branch.closed

    def facts(self, kind: type[Kind]) -> dict[int, Kind]:
        facts = enumerate(self.branch.facts)
        return {i: fact for i, fact in facts if isinstance(fact, kind) and i not in self.spent}

    def plain_facts(self) -> dict[int, Truth]:
        return {**self.facts(sym.Compare), **self.facts(sym.Junction)}

    def derive(self, step: Step) -> Truth | None:
        """What a step would add, or None if the kernel would refuse it."""
        try:
            return RULES[step[0]](self.branch, [], *step[1:])
        except ValueError:
            return None

    def record(self, step: Step, fact: Truth, replaces: Iterable[int | str] = ()) -> None:
        """Add a step whose result is at hand."""
        if not self.closed:
            self.steps.append(step)
            self.spent.update(replaces)
            self.branch.add(fact)

    def apply(self, step: Step, replaces: Iterable[int | str] = ()) -> bool:
        fact = None if self.closed else self.derive(step)
        if fact is not None:
            self.record(step, fact, replaces)
        return fact is not None

    def finish(self, prover: Prover) -> list[Step]:
        if not self.closed:
            prover(self)
        if not self.closed:
            raise NotCertified("the method reached no contradiction")
        return self.steps

    def assuming(self, fact: Truth) -> Draft:
        if next(self._allowance, None) is None:
            raise NotCertified(f"there are more than {MAX_BRANCHES} cases")
        other = Draft(self.branch.assuming(fact), set(self.spent), self._allowance)
        other.maxima = dict(self.maxima)
        return other

    def exclude(self, value: Number, signs: int, prover: Prover) -> None:
        """Refute one comparison, and go on with its negation."""
        if not self.closed:
            case = sym.compare(value, signs)
            steps = self.assuming(case).finish(prover)
            self.record(["cases", written(value), _RELATIONS[signs], steps], sym.negate(case))

    def split(self, index: int, prover: Prover) -> None:
        self.spent.add(index)
        cases = [self.assuming(part).finish(prover) for part in self.parts(index)]
        self.record(["split", index, cases], False)

    def parts(self, index: int) -> tuple[Truth, ...]:
        fact = self.branch.facts[index]
        assert isinstance(fact, sym.Junction)
        return fact.parts
