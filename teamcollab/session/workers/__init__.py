"""Controllers in processes of their own, where they may be slow, hang or crash without harm.

A thread would not do: one that computes keeps the interpreter from the event loop.
"""

from teamcollab.session.workers.pilot import Stage, WorkerPilot, is_known_quick
from teamcollab.session.workers.templates import templates_bytes

__all__ = ["Stage", "WorkerPilot", "is_known_quick", "templates_bytes"]
