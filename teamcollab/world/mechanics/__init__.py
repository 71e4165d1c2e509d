"""What happens to things: carrying, jobs, deadlines and scripted events."""
