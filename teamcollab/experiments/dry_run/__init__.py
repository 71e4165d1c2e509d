"""A study played through by stand-ins, with no server and no clock."""
