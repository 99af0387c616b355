"""Shows the handheld's screen in a terminal, and reads the terminal's keys and mouse."""
