"""Playing many sessions: in workers or on a cluster, with a journal to resume from."""
