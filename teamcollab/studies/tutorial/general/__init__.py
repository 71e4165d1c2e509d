"""Lessons for any task, made from what its scenario declares."""
