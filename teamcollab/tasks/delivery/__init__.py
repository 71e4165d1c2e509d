"""Bring things where they belong. A scenario declares all of it, with no code."""
