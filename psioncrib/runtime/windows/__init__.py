"""The window server: what a program draws on, the console, and the screen that they make.

`process.part(WindowServer)` is the server, and its `screen` is what the host is shown. To put
something of the system's behind or in front of the program's windows, see `screen.Layer`.
"""
