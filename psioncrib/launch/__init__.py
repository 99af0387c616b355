"""Starts a program: its package, drives and host become a process."""
