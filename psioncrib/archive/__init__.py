"""Finds input files, on disk or inside containers, and says which belong together."""
