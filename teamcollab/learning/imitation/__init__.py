"""From recordings to demonstrations, and from demonstrations to a cloned policy."""
