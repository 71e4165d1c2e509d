"""The data folder, and everything that the server keeps in it."""
