"""A Dask cluster as a pool of workers. Dask plays a lost worker's games again elsewhere."""

from collections.abc import Callable
from typing import Any

from playbench.engine.errors import InputError
from playbench.engine.version import VERSION
from playbench.workers import serialization

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                'A cluster needs Dask. In your copy of Playbench, run: pip install ".[cluster]"'
            ) from None
        dask: Any = distributed
        self.address, self.lost = address, dask.KilledWorker
        try:
            self.client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
        self.size = max(2, self.threads())

    def threads(self) -> int:
        return int(sum(self.client.nthreads().values()))

    def submit(self, function: Callable[..., Any], args: tuple[Any, ...]) -> "_Task":
        parcel = serialization.pack(function, args)
        return _Task(self, self.client.submit(serialization.work, VERSION, parcel, pure=False))

    def close(self) -> None:
        self.client.close()


class _Task:
    def __init__(self, cluster: Cluster, future: Any) -> None:
        self.cluster, self.future = cluster, future

    def result(self) -> Any:
        where, idle = f"The cluster at {self.cluster.address}", 0
        while idle < WORKERLESS_SECONDS:
            try:
                parcel = self.future.result(timeout=1)
            except TimeoutError:
                idle = 0 if self.cluster.threads() else idle + 1
            except self.cluster.lost:
                raise InputError(
                    f"{where} lost every worker that tried these games. Is Playbench installed "
                    "on each, and do they have enough memory?"
                ) from None
            except Exception as error:  # the rules' own errors come back in the parcel
                raise InputError(f"{where} failed: {error!r}") from None
            else:
                return serialization.unpack(parcel)
        raise InputError(f"{where} has had no workers for {WORKERLESS_SECONDS} seconds.")

    def cancel(self) -> None:
        self.future.release()
