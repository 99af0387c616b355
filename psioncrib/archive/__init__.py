"""Whole archives: what is in them, which files belong together, and what `extract` makes."""
