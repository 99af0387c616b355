"""Dialogs, menus and messages, and the interface between a program and its host."""
