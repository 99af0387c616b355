"""From pixels and cells to what a terminal is sent."""
