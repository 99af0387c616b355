"""The terminal and the desktop window: they show a screen and read keys, for any program."""
