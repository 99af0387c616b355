"""Saved games, the results of finished games, and the settings, on disk."""
