"""From the operating system's bytes and signals to keys, clicks and replies."""
