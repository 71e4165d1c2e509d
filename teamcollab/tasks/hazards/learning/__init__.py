"""What a learner sees of the paper's mission, what it may do there, and what it is paid."""
