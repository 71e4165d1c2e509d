"""Where robots can go, and getting them there."""
