"""Skills that strategies share, and the team member that is built from them."""

from teamcollab.controllers.skills.errands import survey, unread, wait, walk
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs
from teamcollab.controllers.skills.knowledge.memory import WorkingMemory
from teamcollab.controllers.skills.member import Member
from teamcollab.controllers.skills.mind import Job, Mind, Steps

__all__ = [
    "Beliefs",
    "Job",
    "Member",
    "Mind",
    "Steps",
    "WorkingMemory",
    "survey",
    "unread",
    "wait",
    "walk",
]
