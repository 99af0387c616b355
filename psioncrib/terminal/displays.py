"""The names of the ways to show the LCD."""

DISPLAYS = ("auto", "kitty", "sixel", "octants", "sextants", "half", "text")
