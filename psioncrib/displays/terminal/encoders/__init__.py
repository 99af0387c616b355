"""Encodes pixels and character cells as the escape codes that a terminal is sent."""
