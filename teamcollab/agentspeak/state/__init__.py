"""What an agent believes, intends and has been told."""
