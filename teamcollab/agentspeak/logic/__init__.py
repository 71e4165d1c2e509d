"""Unification, arithmetic, beliefs and queries."""
