"""Shows an LCD in a terminal, and reads its keys and mouse."""
