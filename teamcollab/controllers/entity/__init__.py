"""A seat's robot as an EIS entity, for any agent language to drive."""

from teamcollab.controllers.entity.controller import EntityController
from teamcollab.controllers.entity.hazards_actions import ACTIONS
from teamcollab.controllers.entity.hazards_percepts import PERCEIVERS
from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.entity.worker import Worker
from teamcollab.controllers.entity.worker_actions import WORKER_ACTIONS
from teamcollab.controllers.entity.worker_percepts import WORKER_PERCEIVERS

__all__ = [
    "ACTIONS",
    "PERCEIVERS",
    "WORKER_ACTIONS",
    "WORKER_PERCEIVERS",
    "EntityController",
    "Robot",
    "Worker",
]
