"""What the system shows for a program: `ui`'s dialogs, menus, alerts, messages and status window.

Under `--plain` they are lines of text instead, which `plain.py` writes.
"""
