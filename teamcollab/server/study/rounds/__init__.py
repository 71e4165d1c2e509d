"""Taking groups through their rounds, and each person through the tutorial."""
