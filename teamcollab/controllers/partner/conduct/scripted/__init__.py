"""The scripted mistake and its repair."""
