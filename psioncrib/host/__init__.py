"""Runs a program: gives it time and keys, and takes its pictures."""
