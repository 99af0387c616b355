"""What a program shows and is given: dialogs, menus and messages, and the host's side of it."""
