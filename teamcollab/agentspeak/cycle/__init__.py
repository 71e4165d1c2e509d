"""The reasoning cycle, which moves an agent's state on."""
