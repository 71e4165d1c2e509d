"""What a scenario says, secrets included, and the scene that a seed draws from it."""
