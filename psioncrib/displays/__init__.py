"""Where a screen is shown, and where keys come from. Knows no program."""
