"""Translates, decompiles and converts files, and writes the results without losing other files."""
