"""The option --scheduler."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from proofs.console.terminal import complain
from proofs.processes.executor import Executor


@contextmanager
def cluster_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    from proofs.runner.cluster import ClusterExecutor

    with closing(ClusterExecutor(address)) as cluster:
        if not cluster.threads:
            complain(f"The scheduler at {address} has no worker yet. Waiting for one.")
        yield cluster
