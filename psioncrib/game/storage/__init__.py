"""Saved games, the record and the settings, on disk."""
