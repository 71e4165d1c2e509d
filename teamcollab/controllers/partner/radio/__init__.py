"""Getting words on the air, and keeping track of who has been told what."""
