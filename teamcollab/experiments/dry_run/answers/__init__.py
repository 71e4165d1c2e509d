"""Random answers that a survey would accept."""
