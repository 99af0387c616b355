"""Builds, decompiles and converts to files: the names of outputs, and what may be replaced."""
