"""A Dask cluster in place of this machine's threads. It needs the optional `cluster` extra."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from typing import Any, TypeVar

import distributed
from joblib import parallel_config
from threadpoolctl import threadpool_limits

from engine import __version__
from engine.base import clock
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Monitor
from engine.parallel.executor import ACTIVE_EXECUTOR, Executor, WorkersLost

Value = TypeVar("Value")
_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
# How long tasks may take to heed a Stop before they are given up.
_GRACE_SECONDS = 3


class _Parcel(distributed.WorkerPlugin):  # type: ignore[misc]
    """Reaches every worker, even one that joins later, so that losing a worker loses no data."""

    def __init__(self, value: object) -> None:
        self.value = value

    def setup(self, worker: object) -> None:
        threadpool_limits(1, "blas")


@dataclass(frozen=True)
class _Ticket:
    name: str

    def __call__(self) -> Any:
        return distributed.get_worker().plugins[self.name].value


class _RemoteMonitor(Monitor):
    """A task's line to the machine that sent it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._next_poll = name, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemoteMonitor, (self._name,)

    def report(self, event: Event) -> None:
        distributed.get_worker().log_event(self._name, astuple(event))

    @property
    def stopped(self) -> bool:
        if clock.now() > self._next_poll:
            if distributed.Event(self._name).is_set():
                self.stop()
            self._next_poll = clock.now() + _POLL_SECONDS
        return super().stopped


class Cluster(Executor):
    # None is the backend in force, which `cluster_at` sets.
    backend = None
    shift_seconds = 2.0

    def __init__(self, client: Any) -> None:
        super().__init__(sum(client.nthreads().values()))
        self._client = client
        self.parcels: list[str] = []

    def share(self, value: Value) -> Callable[[], Value]:
        self.parcels.append(name := f"discern-{uuid.uuid4().hex}")
        self._client.register_plugin(_Parcel(value), name)
        return _Ticket(name)

    @contextmanager
    def working(self, monitor: Monitor) -> Iterator[tuple[Any, Monitor]]:
        client, name = self._client, f"discern-{uuid.uuid4().hex}"
        ended, given_up = threading.Event(), threading.Event()

        def watch() -> None:
            while not (monitor.stopped or ended.wait(_POLL_SECONDS)):
                if not client.nthreads():
                    break
            distributed.Event(name, client).set()
            if not ended.wait(_GRACE_SECONDS):
                given_up.set()
                client.cancel([distributed.Future(key, client) for key in list(client.futures)])

        def watch_quietly() -> None:
            # If the scheduler itself is gone, Dask cancels the tasks by itself.
            with suppress(Exception):
                watch()

        client.subscribe_topic(name, lambda event: monitor.report(CurvePoint(*event[1])))
        threading.Thread(target=watch_quietly, daemon=True).start()
        try:
            with super().working(monitor) as (parallel, _):
                yield parallel, _RemoteMonitor(name)
        except Exception as error:
            # joblib takes a cancelled task's error for its result, and then fails on that.
            if not given_up.is_set() and client.status == "running":
                raise
            raise WorkersLost(tr("The cluster stopped answering.")) from error
        finally:
            ended.set()


def _version() -> str:
    import engine

    return engine.__version__


@contextmanager
def cluster_at(address: str) -> Iterator[None]:
    """Inside this, the methods' long tasks go to the cluster."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        # A malformed address would leave a half-made client, which blocks when it is collected.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            tr("No Dask scheduler answers at “{address}”.", address=address)
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
            versions = set(client.run(_version).values())
        except TimeoutError:
            raise InputError(
                tr("The cluster at “{address}” has no workers.", address=address)
            ) from None
        except (ImportError, RuntimeError):
            versions = set()
        if versions != {__version__}:
            raise InputError(
                tr("Every machine of the cluster needs Discern {version}.", version=__version__)
            )
        cluster = Cluster(client)
        cluster.share(None)
        hired = ACTIVE_EXECUTOR.set(cluster)
        try:
            with parallel_config("dask", client=client):
                yield
        finally:
            ACTIVE_EXECUTOR.reset(hired)
            # The user's table does not stay behind.
            for name in cluster.parcels:
                with suppress(Exception):
                    client.unregister_worker_plugin(name)
