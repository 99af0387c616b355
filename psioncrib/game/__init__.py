"""The cribbage application. It takes keys, draws the screen, and stores games."""
