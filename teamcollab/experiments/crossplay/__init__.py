"""Cross-play: every agent beside every partner, on the same seeds."""
