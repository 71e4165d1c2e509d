"""Sessions in real time: their clocks and seats, and bringing them back after a restart."""
