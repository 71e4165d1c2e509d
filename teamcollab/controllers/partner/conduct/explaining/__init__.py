"""How much the partner says of its grounds."""
