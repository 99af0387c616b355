"""Reads Q-code for people: as a listing, or for its dialogs and menus."""
