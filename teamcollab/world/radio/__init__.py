"""What may be said, what it means, and who hears it."""
