"""Internal actions: Jason's standard ones, and those written in Python."""

from teamcollab.agentspeak.library import beliefs, goals, lists, strings, talking, types, waiting
from teamcollab.agentspeak.library.declaring import LIBRARY

# Importing a module declares its actions.
__all__ = ["LIBRARY", "beliefs", "goals", "lists", "strings", "talking", "types", "waiting"]
