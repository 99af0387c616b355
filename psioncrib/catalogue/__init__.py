"""The website that `extract` makes of an archive."""
