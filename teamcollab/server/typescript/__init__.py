"""A build tool, which writes the pages' TypeScript types from the Python models."""
