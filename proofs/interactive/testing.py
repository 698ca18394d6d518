"""`pytest --proofs`: each claim is a test."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from proofs.authoring.catalogue import Catalogue
from proofs.authoring.claims import Claim
from proofs.authoring.reachable import reachable
from proofs.authoring.reloading import imported_names
from proofs.interactive.verifying import Result, run
from proofs.language.errors import InputError
from proofs.runner.cache import Cache
from proofs.runner.settings import Settings, limits_for
from proofs.runner.verification import Verification
from reports.verdicts import qualified

_CACHE = pytest.StashKey[Cache | None]()
_VERDICT = "proofs_verdict"


class ClaimTest(pytest.Item):
    def __init__(self, *, claim: Claim, catalogue: Catalogue | None, **node: Any) -> None:
        super().__init__(**node)
        self.claim, self.catalogue = claim, catalogue

    def runtest(self) -> None:
        depth = self.config.getoption("--proofs-depth")
        catalogue = self.catalogue or Catalogue.load([], reachable([self.claim]))
        verification = Verification(
            catalogue, [self.claim], Settings(depth, 0, limits_for(depth, None, None))
        )
        run(verification, cache=_cache(self.config))
        # As for the command, a fault in what it uses counts too.
        results = [Result(verification.record(claim)) for claim in reversed(verification.claims)]
        if short := [repr(result) for result in results if not result]:
            pytest.fail("\n\n".join(short), pytrace=False)
        if results[0].trusts_z3:  # a report carries this from the workers of xdist too
            self.user_properties.append((_VERDICT, qualified(results[0].record())))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_ours = isinstance(excinfo.value, InputError)
        return str(excinfo.value) if is_ours else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[str, int, str]:
        return self.claim.place.file, self.claim.place.line - 1, self.claim.id


class LemmaFile(pytest.File):
    def collect(self) -> Iterator[ClaimTest]:
        target = str(self.path)
        try:
            catalogue = Catalogue.load([target])
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for place in catalogue.unmade:
            warnings.warn(f"the claim at {place} is not made when its file is loaded", stacklevel=1)
        for claim in catalogue.held_by(target):
            if claim.id not in catalogue.library or _is_made_in(claim, self.path):
                yield ClaimTest.from_parent(self, name=claim.id, claim=claim, catalogue=catalogue)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    found = yield
    patterns = [*parent.config.getini("python_files"), "conftest.py"]
    if file_path.suffix != ".py" or any(fnmatch(file_path.name, each) for each in patterns):
        return found
    if not (parent.session.isinitpath(file_path) or _may_have_claims(file_path, set())):
        return found
    # pytest would import a file that is named to it, and so run it a second time.
    others = [each for each in found if type(each) is not pytest.Module]
    return [*others, LemmaFile.from_parent(parent, path=file_path)]


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> ClaimTest | None:
    """A claim in a file of ordinary tests."""
    if isinstance(obj, Claim) and _is_made_in(obj, collector.path):
        return ClaimTest.from_parent(collector, name=obj.id, claim=obj, catalogue=None)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A claim that several files hold is one test, in the file that makes it or proves it."""
    tests = [item for item in items if isinstance(item, ClaimTest)]
    kept: dict[object, ClaimTest] = {}
    for test in sorted(
        tests, key=lambda t: (not t.claim.outline, not _is_made_in(t.claim, t.path))
    ):
        claim = test.claim
        kept.setdefault((claim.id, claim.place, claim.statement), test)
    dropped = set(tests) - set(kept.values())
    items[:] = [item for item in items if item not in dropped]


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """A claim that passes on z3's word says so."""
    for report in terminalreporter.getreports("passed"):
        if verdict := dict(report.user_properties).get(_VERDICT):
            terminalreporter.line(f"{report.nodeid}: {verdict}", yellow=True)


def _is_made_in(claim: Claim, file: Path) -> bool:
    return Path(claim.place.file).resolve() == file.resolve()


def _may_have_claims(file: Path, seen: set[Path]) -> bool:
    """Loading runs a file. So one in a folder must import `proofs`, itself or through others."""
    seen.add(file)
    try:
        names = imported_names(file)
    except InputError:
        return True  # so that its error is shown
    near = [file.with_name(f"{name}.py") for name in names if name]
    near += [inner for name in names if name for inner in (file.parent / name).glob("*.py")]
    return bool(names & {"proofs", "lemmas"}) or any(
        _may_have_claims(each, seen) for each in near if each.is_file() and each not in seen
    )


def _cache(config: pytest.Config) -> Cache | None:
    """Within pytest's own, so that its options for that hold."""
    if _CACHE not in config.stash:
        config.stash[_CACHE] = None
        with suppress(AttributeError, InputError, OSError):
            config.stash[_CACHE] = Cache.at(config.cache.mkdir("proofs"))
    return config.stash[_CACHE]
