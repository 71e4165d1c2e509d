"""One party of stand-ins from consent to its end, as a worker process plays it."""
