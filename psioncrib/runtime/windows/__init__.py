"""The window server: what a program draws on, and the screen that its windows make.

To put something of the system's behind or in front of those windows, see `screen.Layer`.
"""
