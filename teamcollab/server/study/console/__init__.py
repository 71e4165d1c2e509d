"""What the experimenter sees of a study, and may do to it."""
