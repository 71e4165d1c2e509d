"""The memory that sessions and their controllers may take."""

from teamcollab.server.sessions.memory.budget import MemoryBudget

__all__ = ["MemoryBudget"]
