"""The state that system services keep between calls."""
