"""The names of the ways to show the LCD."""

# After "auto", best first.
DISPLAYS = ("auto", "kitty", "sixel", "octants", "sextants", "half", "text")
