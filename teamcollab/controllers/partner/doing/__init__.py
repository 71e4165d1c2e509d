"""The skills that carry a choice out."""
