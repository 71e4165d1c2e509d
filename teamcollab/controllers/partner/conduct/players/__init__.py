"""What the layer may ask of the partner that it wraps, on each task."""
