"""A study's staff: the wizards and fleets that must hold their seats before a round starts."""
