"""Questions during play: what a study file says of them, and when each is due for whom."""

from teamcollab.studies.probes.definition import Probe
from teamcollab.studies.probes.questions import ProbeQuestion
from teamcollab.studies.probes.schedule import Due, ProbeSchedule

__all__ = ["Due", "Probe", "ProbeQuestion", "ProbeSchedule"]
