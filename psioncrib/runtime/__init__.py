"""Runs OPL programs as a Series 3 or 3a does. `Process` is the way in; see docs/running.md."""
