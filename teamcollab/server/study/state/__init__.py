"""A study's people and groups in memory, and their way to and from the database."""
