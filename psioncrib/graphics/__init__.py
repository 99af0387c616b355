"""Planes of pixels, pictures in three shades, grids of characters, and fonts."""
