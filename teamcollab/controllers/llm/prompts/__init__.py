"""What the model is told: its mission, what its seat knows, and what has been said."""

MOST_OBJECTS = 30
