"""The partner's skills, for a robot whose choices come from a model or a program."""

from teamcollab.controllers.guided.robot import Errand, GuidedRobot

__all__ = ["Errand", "GuidedRobot"]
