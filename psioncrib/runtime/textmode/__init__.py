"""The screen as characters: for a terminal that cannot show pixels, and as plain text."""
