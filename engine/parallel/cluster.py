"""A Dask cluster in place of this machine's threads. It needs the optional `cluster` extra."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from functools import partial
from typing import Any, TypeVar

import distributed
from threadpoolctl import threadpool_limits

from engine import __version__
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Monitor
from engine.parallel.executor import ACTIVE_EXECUTOR, POLL_SECONDS, Executor, TaskPool, WorkersLost

Value = TypeVar("Value")
# These wait on the network, so they are real seconds and not those of `clock`.
# How long the scheduler may take to answer, and a worker to join or restart.
_CONNECT_SECONDS = 10
# How long tasks may take to heed a Stop before they are given up.
_GRACE_SECONDS = 3


class _SharedValue(distributed.WorkerPlugin):  # type: ignore[misc]
    """Reaches every worker, even one that joins later, so that losing a worker loses no data."""

    def __init__(self, value: object) -> None:
        self.value = value

    def setup(self, worker: object) -> None:
        threadpool_limits(1, "blas")


def _shared_value(name: str) -> Any:
    return distributed.get_worker().plugins[name].value


class _RemoteMonitor(Monitor):
    """On a worker: sends progress to the Dask topic `name`, and stops on the Dask event `name`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._next_poll = name, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemoteMonitor, (self._name,)

    def report(self, event: Event) -> None:
        distributed.get_worker().log_event(self._name, astuple(event))

    @property
    def stopped(self) -> bool:
        if time.monotonic() > self._next_poll:
            if distributed.Event(self._name).is_set():
                self.stop()
            self._next_poll = time.monotonic() + POLL_SECONDS
        return super().stopped


class _ClusterPool(TaskPool[Any]):
    """While it waits, it passes Stop on to the workers and checks that some are left."""

    def __init__(self, client: Any, monitor: Monitor) -> None:
        name = _unique_name()
        super().__init__(client.get_executor(pure=False), _RemoteMonitor(name))
        self._client, self._local_monitor = client, monitor
        self._stop_event = distributed.Event(name, client)
        self._stopped_at: float | None = None
        self._worker_seen_at = time.monotonic()
        client.subscribe_topic(name, lambda event: monitor.report(CurvePoint(*event[1])))

    def close(self) -> None:
        if self.pending:
            with suppress(Exception):
                self._stop_event.set()
                self._workers.shutdown(wait=False)

    def _wait(self) -> bool:
        if self._local_monitor.stopped and self._stopped_at is None:
            self._stop_event.set()
            self._stopped_at = time.monotonic()
        has_result = super()._wait()
        if has_result or self._client.nthreads():
            self._worker_seen_at = time.monotonic()
        now = time.monotonic()
        is_deaf = self._stopped_at is not None and now - self._stopped_at > _GRACE_SECONDS
        if not has_result and (is_deaf or now - self._worker_seen_at > _CONNECT_SECONDS):
            raise CancelledError
        return has_result


class Cluster(Executor):
    batch_seconds = 2.0

    def __init__(self, client: Any) -> None:
        super().__init__(sum(client.nthreads().values()))
        self._client, self._is_lost = client, False
        self.plugin_names: list[str] = []

    def share(self, value: Value) -> Callable[[], Value]:
        self.plugin_names.append(name := _unique_name())
        with self._reporting_loss():
            self._client.register_plugin(_SharedValue(value), name)
        return partial(_shared_value, name)

    @contextmanager
    def pool(self, monitor: Monitor) -> Iterator[TaskPool[Any]]:
        with self._reporting_loss(), closing(_ClusterPool(self._client, monitor)) as pool:
            yield pool

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        """Turn Dask's ways of failing into WorkersLost. A lost cluster is not waited for again."""
        try:
            if self._is_lost:
                raise CancelledError
            yield
        except Exception as error:
            lost = CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError
            if not isinstance(error, lost) and self._client.status == "running":
                raise
            self._is_lost = True
            raise WorkersLost(tr("The cluster stopped answering.")) from error


def _unique_name() -> str:
    return f"discern-{uuid.uuid4().hex}"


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
        token = ACTIVE_EXECUTOR.set(cluster)
        try:
            yield
        finally:
            ACTIVE_EXECUTOR.reset(token)
            # The user's table does not stay behind.
            for name in cluster.plugin_names:
                if client.status == "running":
                    with suppress(Exception):
                        client.unregister_worker_plugin(name)
