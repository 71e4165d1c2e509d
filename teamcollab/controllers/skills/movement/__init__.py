"""Getting somewhere among other robots."""
