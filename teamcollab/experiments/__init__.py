"""Headless sessions and batches."""

from teamcollab.experiments.conformance import check_controller
from teamcollab.experiments.headless import run_session
from teamcollab.experiments.task_checks import check_task

__all__ = ["check_controller", "check_task", "run_session"]
