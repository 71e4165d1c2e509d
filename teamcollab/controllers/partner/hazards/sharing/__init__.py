"""Who is with the group, what the others are doing, and who does what."""
