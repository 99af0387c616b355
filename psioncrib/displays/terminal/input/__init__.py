"""Turns the operating system's bytes and signals into keys, clicks and replies to queries."""
