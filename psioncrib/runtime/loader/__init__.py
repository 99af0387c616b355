"""Loads modules and links calls to their procedures. It also holds the cache and EVAL."""
