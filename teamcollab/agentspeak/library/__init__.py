"""Internal actions: Jason's standard ones, and those written in Python."""
