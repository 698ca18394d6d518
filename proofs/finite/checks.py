"""What an author asks for: a method, and the sizes at which to apply it."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from proofs.language.errors import InputError
from proofs.language.names import bound_names, meant
from proofs.language.terms import Term

Values = Iterable[int] | int
Sizes = Mapping[str, Values] | Values | None


@dataclass(frozen=True)
class Check:
    method: str
    prover: str  # "module.function" in this package, imported only when it is needed
    sizes: Mapping[str, Mapping[str, tuple[int, ...]]]  # by depth, then by variable

    def points(self, depth: str) -> list[dict[str, int]]:
        """Every combination of the sizes at this depth."""
        if depth not in self.sizes:
            raise InputError(f"the depth must be one of {', '.join(self.sizes)}, not {depth!r}")
        sizes = self.sizes[depth]
        return [dict(zip(sizes, row, strict=True)) for row in itertools.product(*sizes.values())]

    def of(self, statement: Term) -> "Check":
        """The same check, with its sizes spelled as the statement spells them."""
        names = bound_names(statement)
        sizes = {
            depth: {meant(name, names): values for name, values in listed.items()}
            for depth, listed in self.sizes.items()
        }
        return replace(self, sizes=sizes)

    def certify(self, statement: Term) -> dict[str, Any]:
        """A certificate for `check_refutation`, of a statement whose sizes are fixed."""
        from proofs.certifying.draft import certificate

        module, function = self.prover.split(".")
        return certificate(statement, getattr(import_module(f"proofs.finite.{module}"), function))


def _integers(method: str, name: str, values: Any) -> tuple[int, ...]:
    items = tuple(itertools.islice(values, 10_001)) if isinstance(values, Iterable) else (values,)
    if not 0 < len(items) <= 10_000 or any(type(item) is not int for item in items):
        raise InputError(
            f"{method}: {name} must be from 1 to 10000 integers, such as range(1, 5), "
            f"not {values!r}"
        )
    return tuple(sorted(set(items)))


class _BySymmetry(Check):
    """It has no draft, since the statement may be far too large to expand."""

    def certify(self, statement: Term) -> dict[str, Any]:
        from proofs.finite.orbits import certificate

        return certificate(statement)


@dataclass(frozen=True)
class Method:
    """Call it with the sizes, as in `enumeration(n=range(11), quick=range(6))`.

    `quick` and `deep` replace the sizes at those depths; with several variables, each is a
    dictionary. By default `quick` keeps the smaller half and `deep` is the same as standard.
    """

    name: str
    prover: str
    kind: type[Check] = Check

    def __call__(self, *, quick: Sizes = None, deep: Sizes = None, **sizes: Values) -> Check:
        standard = {name: _integers(self.name, name, values) for name, values in sizes.items()}
        smaller = {name: values[: (len(values) + 1) // 2] for name, values in standard.items()}
        depths = {
            "quick": self._replaced(smaller, "quick", quick),
            "standard": standard,
            "deep": self._replaced(standard, "deep", deep),
        }
        return self.kind(self.name, self.prover, depths)

    def _replaced(
        self, sizes: dict[str, tuple[int, ...]], depth: str, given: Sizes
    ) -> dict[str, tuple[int, ...]]:
        if given is None:
            return sizes
        if not isinstance(given, Mapping):
            if len(sizes) != 1:
                raise InputError(f"{self.name}: {depth} must map the name of a size to its values")
            given = dict.fromkeys(sizes, given)
        for name in given:
            if name not in sizes:
                raise InputError(f"{self.name}: {depth} names {name!r}, which is not a size")
        return sizes | {n: _integers(self.name, f"{depth} {n}", v) for n, v in given.items()}


enumeration = Method("enumeration", "evaluation.by_enumeration")
elimination = Method("exact rank", "equations.by_elimination")
linear_programs = Method("linear programs", "inequalities.by_linear_programs")
definiteness = Method("exact definiteness", "quadratic.by_factorisation")
semidefinite_program = Method("semidefinite program", "quadratic.by_semidefinite_program")
faces = Method("faces and linear programs", "arrangement.by_faces")
symmetry = Method("symmetry", "orbits.certificate", _BySymmetry)
