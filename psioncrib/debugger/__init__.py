"""A source-level debugger for OPL. `prompt` takes commands, and `tracer` stops the program."""
