"""Studies as they run: each participant's path, the lobby, and the console's view of them."""
