"""A worker process for the table."""

import sys

from playbench.table.worker import jobs  # noqa: F401  (loaded now, so that no move waits for it)
from playbench.table.worker.garbage import Collector
from playbench.workers.child import serve

MAX_MEMORY = 4 * 2**30


def _limit_memory() -> None:
    if sys.platform == "linux":  # elsewhere, only the time limit stops a list that grows for ever
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    _limit_memory()
    serve(Collector().tidy)
