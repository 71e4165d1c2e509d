"""What the partner says, and what it makes of what it hears."""
