"""A scenario in words and as a floor plan, for its author to check."""
