"""Starting Ray, or joining a cluster, so that it reports to nobody."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from teamcollab.protocol import InputError

LOCAL = "local"
_OBJECT_STORE_BYTES = 200_000_000
# Figures for a dashboard that does not run. They cost CPU in every process, and at every call.
_OWN_BOOKKEEPING = ("enable_metrics_collection", "event_stats", "task_events_report_interval_ms")


def import_ray(flag: str, is_loopback: bool = False) -> Any:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    for name in _OWN_BOOKKEEPING:
        os.environ.setdefault(f"RAY_{name}", "0")
    if is_loopback:
        # Read as Ray is imported. Without it Ray listens on the machine's network address.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray
    except ImportError:
        raise InputError(
            f"{flag} needs the ray extra: in the checkout, pip install '.[ray]'. "
            "Ray has no build for Python 3.15 or an Intel Mac"
        ) from None
    return ray


@contextmanager
def connected(address: str, cores: int = 1) -> Iterator[Any]:
    """`LOCAL` starts Ray on this machine, with these `cores`, for as long as the block lasts."""
    ray = import_ray("--ray", is_loopback=address == LOCAL)
    try:
        if address == LOCAL:
            _start_local(ray, cores)
        else:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot use the Ray cluster {address}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()


@contextmanager
def quiet_node(cores: int) -> Iterator[dict[str, Any]]:
    """A node that is started in this block, with the settings that it gives, reports to nobody."""
    # Ray would give its workers so low a priority that any busy program starves a host.
    os.environ.setdefault("RAY_worker_niceness", "0")
    # Even with the dashboard and the statistics off, Ray's API server asks cloud providers'
    # metadata addresses where it is running. No setting stops that, and tasks do not need it.
    with patch("ray._private.node.Node.start_api_server"):
        yield {
            "num_cpus": cores,
            "num_gpus": 0,
            # Ray would ask a metadata address about any TPU that it found.
            "resources": {"TPU": 0},
            "include_dashboard": False,
            "object_store_memory": _OBJECT_STORE_BYTES,
        }


def _start_local(ray: Any, cores: int) -> None:
    with quiet_node(cores) as settings:
        ray.init(
            LOCAL,
            log_to_driver=False,
            logging_level=logging.ERROR,
            _node_ip_address="127.0.0.1",
            **settings,
        )
