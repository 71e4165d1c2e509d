"""Whose readings to believe, and what they come to."""
