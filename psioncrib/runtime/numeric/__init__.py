"""Arithmetic, mathematical functions and number formats, as the ROM computes them."""
