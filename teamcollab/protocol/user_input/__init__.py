"""Reading the files and settings that people write, and wording their mistakes."""
