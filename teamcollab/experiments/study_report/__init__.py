"""A page about a study so far. It is always made from an export's tables."""
