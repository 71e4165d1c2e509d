"""Getting messages heard, on a narrow radio too: what goes first, and whom to listen to."""
