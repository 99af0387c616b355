"""Tools for Psion Series 3 OPL files, and the 1994 Psion cribbage game."""

__version__ = "1.0.0"
