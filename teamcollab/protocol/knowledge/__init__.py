"""What a seat knows of the objects, worked out from its own events."""

from teamcollab.protocol.knowledge.evidence import Evidence
from teamcollab.protocol.knowledge.hearsay import Hearsay, Tip
from teamcollab.protocol.knowledge.seat import Report, SeatKnowledge
from teamcollab.protocol.knowledge.sightings import NEVER

__all__ = ["NEVER", "Evidence", "Hearsay", "Report", "SeatKnowledge", "Tip"]
