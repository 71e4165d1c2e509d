"""Lifting and carrying heavy things together."""
