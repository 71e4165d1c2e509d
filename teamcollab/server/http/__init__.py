"""The HTTP side: the experimenter's API, the built pages and the metrics."""
