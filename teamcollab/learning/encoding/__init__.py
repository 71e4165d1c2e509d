"""A seat's knowledge as numbers for a policy, and a policy's numbers as actions."""
