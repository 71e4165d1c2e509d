"""What the partner works out from the public settings, its sight and the radio."""
