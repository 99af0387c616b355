"""What the system shows for a program: `ui`'s dialogs, menus, alerts, messages and status window.

Keywords show them through a `Presenter`: `on_screen.py` draws them, and `plain.py` prints them.
"""
