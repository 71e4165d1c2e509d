"""Headless sessions and batches."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from teamcollab.experiments.conformance import check_controller
from teamcollab.experiments.headless import run_session
from teamcollab.experiments.task_checks import check_task

if TYPE_CHECKING:
    from teamcollab.experiments.batches.cluster import local_ray
    from teamcollab.experiments.crossplay.playing import cross_play
    from teamcollab.experiments.reports.heat_map import heat_map

__all__ = ["check_controller", "check_task", "cross_play", "heat_map", "local_ray", "run_session"]

# Found on first use, so that a worker loads neither SciPy nor Matplotlib.
_HOMES = {
    "cross_play": "crossplay.playing",
    "heat_map": "reports.heat_map",
    "local_ray": "batches.cluster",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
