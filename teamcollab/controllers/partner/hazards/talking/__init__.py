"""What the group says to the others, and how it answers them."""
