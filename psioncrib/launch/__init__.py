"""Starts a program, with the files that came with it, its drives, and a screen and keyboard."""
