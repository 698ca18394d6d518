"""The option `--proofs` of pytest. It stands outside the package, so that without the option a
test run imports nothing of it."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("proofs")
    group.addoption("--proofs", action="store_true", help="Make each claim a test.")
    group.addoption(
        "--proofs-depth",
        choices=("quick", "standard", "deep"),
        default="standard",
        help="As --depth of `proofs verify`.",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--proofs"):
        from proofs.packages import make_way

        make_way()
        config.pluginmanager.import_plugin("proofs.interactive.testing")
